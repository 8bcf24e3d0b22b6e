"""Identifies the kind of machine, as far as it affects the rounding errors of a calculation."""

import hashlib
import platform
from functools import cache


@cache
def this_machine() -> str:
    """Returns a digest of the system, the processor's instructions and the BLAS kernels.

    Library versions are left out, so that a change caused by an upgrade is never excused.
    """
    import numpy as np
    from threadpoolctl import threadpool_info

    build = np.show_config(mode="dicts")
    kernels = {str(pool["architecture"]) for pool in threadpool_info() if "architecture" in pool}
    traits = [
        platform.system(),
        platform.machine(),
        platform.libc_ver(),
        build.get("SIMD Extensions"),
        build["Build Dependencies"]["blas"].get("name"),
        sorted(kernels),
    ]
    return hashlib.sha256(repr(traits).encode()).hexdigest()[:6]
