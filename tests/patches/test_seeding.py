"""Seeding patches a private part of NumPy. These tests fail if a new NumPy changes that part."""

import random

import numpy as np
import pytest

from irtbook.patches.seeding import seed_everything


@pytest.fixture(autouse=True)
def restore_generators(monkeypatch):
    monkeypatch.setattr(np.random.bit_generator, "randbits", np.random.bit_generator.randbits)
    python, numpy = random.getstate(), np.random.get_state()  # noqa: NPY002
    yield
    random.setstate(python)
    np.random.set_state(numpy)  # noqa: NPY002


def draws(seed):
    seed_everything(seed)
    generators = [random, np.random, np.random.default_rng(), np.random.default_rng()]
    return [generator.random() for generator in generators]


def test_unseeded_generators_follow_the_seed_and_differ_from_each_other():
    assert draws(1) == draws(1)
    assert len({*draws(1), *draws(2)}) == 8


def test_only_a_generator_without_a_seed_is_reported():
    uses = []
    seed_everything(1, lambda: uses.append(1))
    np.random.default_rng(5)
    assert not uses
    np.random.default_rng()
    assert len(uses) == 1
