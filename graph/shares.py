"""How cameras share the cluster's cores and GPUs, however many there are of each."""

import math

# Ray counts resources in steps of this.
RESOURCE_STEP = 1e-4
MOST_THREADS = 4


def gpu_shares(cameras: int, gpus: int) -> list[float]:
    """Each camera's fraction of a GPU, largest first, such that every GPU in use is full and none idles."""
    if not gpus:
        return [0.0] * cameras
    loads = sorted(cameras // gpus + (gpu < cameras % gpus) for gpu in range(gpus))
    return [_fraction(1, load) for load in loads for _ in range(load)]


def cpu_share(cameras: int, cores: float) -> float:
    """A fraction that lets every camera start, wherever the cores lie: whole ones would leave some waiting."""
    whole = math.floor(cores)
    return _fraction(1, math.ceil(cameras / whole)) if whole else 0.0


def threads_each(cameras: int, cores: float) -> int:
    return int(min(max(cores // max(cameras, 1), 1), MOST_THREADS))


def _fraction(total: float, parts: int) -> float:
    return math.floor(total / parts / RESOURCE_STEP) * RESOURCE_STEP
