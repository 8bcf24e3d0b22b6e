"""What kind of machine this is, as far as it changes the last bits of a calculation."""

import hashlib
import platform
from functools import cache


@cache
def this_machine() -> str:
    """A digest of the system, the processor's instructions and the BLAS kernels chosen for them.

    Libraries' versions are left out, so that whatever an upgrade changes gets reviewed.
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
