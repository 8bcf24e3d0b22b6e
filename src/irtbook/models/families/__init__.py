"""The families of models. Each module defines a link and a simulator, and is listed here."""

from irtbook.models.families import graded, guessing, partial_credit, tree

FAMILIES = tree.FAMILIES | partial_credit.FAMILIES | graded.FAMILIES | guessing.FAMILIES
