"""Simulated ratings with missing answers, which several tests of the checks share."""

from irt_support import ratings

from irtbook import Responses

GAPPY = ratings(1, 600, 6, missing=0.15)


# The same people, but Q1 has four categories and Q2 has two.
MIXED = Responses.from_frame(
    GAPPY.to_frame().assign(
        Q1=lambda frame: frame["Q1"].replace({4: 3, 5: 4}),
        Q2=lambda frame: (frame["Q2"] > 3).mask(frame["Q2"].isna()).astype(float),
    ),
    dict.fromkeys(GAPPY.items, (1, 5)) | {"Q1": (1, 4), "Q2": (0, 1)},
    GAPPY.covariates,
)
