"""Rebuild the Pohnpei lesson's table from the raw files of Rentz's 2018 dissertation.

    python prepare_pohnpei.py new_data.csv complete_sections_all.csv OUTPUT.csv

It also writes OUTPUT.json, with the number of rows that are left after each step.
"""

import json
import sys
from pathlib import Path

import pandas as pd

# "Kingergarten" is the survey's spelling.
NO_HIGH_SCHOOL = ["No schooling completed", "Kingergarten - 8th grade"]
ADVANCED = ["Master's degree", "Professional degree (JD, MD, etc.)", "Doctorate degree"]
EDUCATION = {
    **dict.fromkeys([*NO_HIGH_SCHOOL, "Some high school, no diploma"], "Not high school graduate"),
    **dict.fromkeys(ADVANCED, "Advanced degree"),
    "Trade/Technical/vocational training": "Some college, no degree",
}
KOLONIA = ["Kolonia", "Chinatown", "Dolonier", "Mabusi", "Pohnrakied"]


def read(path: Path) -> pd.DataFrame:
    return pd.read_csv(path, dtype=str, keep_default_na=False, na_values=["", " ", "NA"])


def prepare(survey: pd.DataFrame, earlier: pd.DataFrame) -> tuple[pd.DataFrame, dict[str, int]]:
    """Returns a table with a row per respondent, and the number of rows left after each step.

    The table has the background variables, and then the items: 1 for English, 0 for another
    language.
    """
    counts = {"questionnaires": len(survey)}
    survey = survey.set_index("questionnaire_id").rename_axis("id")

    earlier_village = earlier.set_index("questionnaire_id")["current_village"]
    village = survey["current_village"].fillna(survey["old_questionnaire_id"].map(earlier_village))
    survey, village = survey[village.notna()], village.dropna()
    counts["with_village"] = len(survey)

    age = survey["age"].replace(["65 -- 74", "75+"], "65+")
    background = pd.DataFrame(
        {
            "age": age.str.replace(" -- ", "–"),
            "gender": survey["sex"],
            "municipality": survey["current_muni"].mask(village.isin(KOLONIA), "Kolonia"),
            "education": survey["education"].replace(EDUCATION),
            "elementary": survey["elementary_type"],
            "high_school": survey["hs_type"].mask(survey["education"].isin(NO_HIGH_SCHOOL), "None"),
        }
    ).dropna()
    counts["with_background"] = len(background)

    languages = survey.loc[background.index, "making_friends":"us_relatives"]
    english = languages.eq("English").astype("Int8").mask(languages.isna())
    return background.join(english), counts


if __name__ == "__main__":
    survey_file, earlier_file, output = map(Path, sys.argv[1:])
    table, counts = prepare(read(survey_file), read(earlier_file))
    output.with_suffix(".json").write_text(json.dumps(counts))
    table.to_csv(output, lineterminator="\n")
