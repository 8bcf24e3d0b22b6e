"""Response patterns, as the likelihood reads them."""

from dataclasses import dataclass, replace
from functools import cached_property
from typing import Self

import numpy as np

from irtbook.models.likelihood.answer_sums import Answers, answers_of
from irtbook.models.specification.structure import Block, Structure
from irtbook.numerics.arrays import Floats, Integers, Keys, distinct, scramble

_WORTH_POOLING = 0.9  # the share of the patterns that may be left


@dataclass(frozen=True)
class Patterns:
    structure: Structure
    answers: list[Answers]  # for each block
    covariates: Floats  # centred and whitened, by patterns
    weights: Floats
    missing_counts: list[Floats] | None = None  # see `pooled`

    @classmethod
    def from_outcomes(
        cls, structure: Structure, outcomes: Integers, covariates: Floats, weights: Floats
    ) -> Self:
        """`outcomes` is items by respondents. A category without a parameter joins the nearest."""
        answers, layout = [], structure.layout
        for block in structure.blocks:
            codes = layout.codes(outcomes, block.items, block.nodes)
            on_scale = np.arange(layout.categories) < layout.sizes[block.items, None]
            for item, category in np.argwhere(on_scale & ~block.seen):
                codes[item, codes[item] == category] = block.nearest[item, category]
            answers.append(answers_of(codes, layout.categories))
        return cls(structure, answers, covariates, weights)

    def __len__(self) -> int:
        return len(self.weights)

    def take(self, rows: Integers | slice) -> "Patterns":
        answers = [block.take(rows) for block in self.answers]
        return Patterns(self.structure, answers, self.covariates[:, rows], self.weights[rows])

    def thinned(self, most: int) -> "Patterns":
        """Evenly spaced patterns, for rough work on large data."""
        if len(self) <= most:
            return self
        return self.take(np.linspace(0, len(self) - 1, most).astype(int))

    @cached_property
    def counts(self) -> list[Floats]:
        """For each block, the weight in each category of each item."""
        return [answers.counts(self.weights) for answers in self.answers]

    @cached_property
    def exposure(self) -> list[Floats]:
        """For each block, how often each item is answered by someone who answers the most."""
        most = [int(answers.lengths.max()) for answers in self.answers]
        answered = [counts.sum(axis=1) for counts in self.counts]
        return [m * a / max(a.sum(), 1e-300) for m, a in zip(most, answered, strict=True)]

    @cached_property
    def keys(self) -> Keys:
        """Equal where the posteriors are: a sum of random numbers, one for each answer."""
        keys = np.zeros(len(self), np.uint64)
        for block, answers in zip(self.structure.blocks, self.answers, strict=True):
            keys += answers.look_up(answer_keys(block))
        for column, values in enumerate(self.covariates):
            keys += scramble(values, 1000 + column)
        return keys

    @cached_property
    def pooled(self) -> "Patterns":
        """One pattern for each posterior, with the same likelihood.

        Patterns with one posterior differ in log-likelihood only by a sum of intercepts.
        `missing_counts` has the answers that the examples lack (or, if negative, have too often).
        """
        numbers, examples = distinct(self.keys)
        if len(examples) > _WORTH_POOLING * len(self):
            return self
        few = replace(self.take(examples), weights=np.bincount(numbers, self.weights).astype(float))
        if not any(block.rasch for block in self.structure.blocks):
            return few
        missing = [ours - theirs for ours, theirs in zip(self.counts, few.counts, strict=True)]
        return replace(few, missing_counts=missing)


def answer_keys(block: Block) -> Keys:
    """Items by categories. With Rasch items, only which were answered and the total matter."""
    places = np.arange(block.seen.size + 1, dtype=np.uint64)
    keys: np.ndarray = scramble(places, block.dimensions[0])
    table: np.ndarray = keys[1:].reshape(block.seen.shape)
    return table[:, :1] + keys[:1] * places[: table.shape[1]] if block.rasch else table
