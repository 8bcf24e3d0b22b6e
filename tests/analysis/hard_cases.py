"""Reads the report's simulated data files, on which simpler checks go wrong."""

from pathlib import Path

import pandas as pd

from irtbook import Responses

FOLDER = Path(__file__).parents[1] / "reports" / "cases"


def case(name, *covariates):
    frame = pd.read_csv(FOLDER / f"{name}.csv")
    answers = frame.drop(columns=list(covariates))
    scale = int(answers.min().min()), int(answers.max().max())
    return Responses.from_frame(answers, scale, frame[list(covariates)])
