"""Seeding the randomness that code asks for without giving a seed."""

import random
from collections.abc import Callable


def seed_everything(seed: int, on_use: Callable[[], None] = lambda: None) -> None:
    """`random`, NumPy's global state, and each `default_rng()` in turn."""
    import numpy as np

    random.seed(seed)
    np.random.seed(seed)  # noqa: NPY002
    entropy = random.Random(f"entropy/{seed}")

    def bits(count: int) -> int:
        on_use()
        return entropy.getrandbits(count)

    np.random.bit_generator.randbits = bits  # type: ignore[attr-defined]
