"""Process-wide settings, which servers and the command line choose for themselves, and the library never."""

import gc
import os

from threadpoolctl import threadpool_limits

# A run makes millions of small objects and hardly any cycles; at the default of 700, the collector
# would walk them again and again.
_COLLECTOR_THRESHOLD = 200_000


def tune_process() -> None:
    gc.set_threshold(_COLLECTOR_THRESHOLD)
    # One BLAS thread is faster on matrices this small. The variable reaches libraries that load later.
    if os.environ.setdefault("OPENBLAS_NUM_THREADS", "1") == "1":
        threadpool_limits(1, "blas")
