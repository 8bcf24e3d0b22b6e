"""Seeds the random numbers that code draws without giving a seed itself.

This is the only module that patches NumPy. NumPy has no public way to seed `default_rng()`, so the
function from which it takes its entropy is replaced. `tests/patches/test_seeding.py` fails
if a new NumPy stops using that function.
"""

import random
from collections.abc import Callable


def seed_everything(seed: int, on_use: Callable[[], None] = lambda: None) -> None:
    """Seeds `random`, NumPy's global generator, and every later `default_rng()` without a seed.

    Each such generator gets a different stream, and `on_use` is called when it is made.
    """
    import numpy as np

    random.seed(seed)
    np.random.seed(seed)  # noqa: NPY002
    entropy = random.Random(f"entropy/{seed}")

    def bits(count: int) -> int:
        on_use()
        return entropy.getrandbits(count)

    np.random.bit_generator.randbits = bits  # type: ignore[attr-defined]
