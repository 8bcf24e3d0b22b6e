"""Runs simulation studies with repeatable random numbers.

A study is a function, `replicate(rng, **settings)`, that simulates one dataset and returns what it
measured. `Simulation` runs it many times and summarises the results.
"""

from irtbook.studies.draw import Draw
from irtbook.studies.simulation import Simulation

__all__ = ["Draw", "Simulation"]
