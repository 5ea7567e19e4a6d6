"""Finding the cameras' actors room on the cluster."""

import logging
import time
from collections.abc import Callable
from threading import Lock
from typing import Any

import ray

from ..core.errors import InputError, RunError
from . import autoscaler
from .crew import Crew
from .settings import Settings
from .shares import cpu_share, gpu_shares

# What a camera asks of a cluster that can grow.
CORES_A_CAMERA, GPUS_A_CAMERA = 1.0, 0.25
# Seconds that a request may go unmet with no node on its way. The autoscaler looks every five.
GRACE, GRACE_TO_GROW = 5.0, 20.0
LONGEST_WAIT = 1200.0
Resources = dict[str, float]
# Matches that share a driver must not both count on the same free cores.
_counting = Lock()


def seat_cameras(
    crew: Crew, kind: Any, filming: dict[int, bool], settings: Settings, on_wait: Callable[[], None]
) -> None:
    """Hire an actor for each camera, by index, that lacks one. Only those that are `filming` have use for a GPU."""
    missing = {index: films for index, films in filming.items() if index not in crew}
    if not missing:
        return
    growing = autoscaler.can_grow()
    if (asked := _asked(missing, settings, growing)) is not None:
        if _seated(crew, kind, asked, GRACE_TO_GROW if growing else GRACE, on_wait):
            return
        if settings.camera_cpus or settings.camera_gpus:
            raise InputError(_refusal(asked))
        logging.getLogger("touchline").warning("The cluster grows no further, so the cameras share what it has.")
        time.sleep(1)  # Until Ray has taken back what the dismissed held.
    # The cluster is as large as it gets, so the cameras share what is free.
    with _counting:
        shares = _shares(missing, settings)
        # Others may have taken the cores meanwhile. Unlike a GPU, a core can be used unreserved.
        unreserved = {index: share | {"num_cpus": 0} for index, share in shares.items()}
        if not any(_seated(crew, kind, each, GRACE, on_wait) for each in (shares, unreserved)):
            raise RunError(_refusal(unreserved))


def _asked(filming: dict[int, bool], settings: Settings, growing: bool) -> dict[int, Resources] | None:
    """Fixed shares, which make the autoscaler add nodes. None if what is free is to be divided."""
    has_gpus = settings.device == "cuda" or (settings.device == "auto" and "GPU" in ray.cluster_resources())
    on_gpus = sum(filming.values()) * (has_gpus or bool(settings.camera_gpus))
    fits = on_gpus and on_gpus * GPUS_A_CAMERA <= ray.available_resources().get("GPU", 0)
    if not (settings.camera_cpus or settings.camera_gpus or (growing and not fits)):
        return None
    on_gpu = {"num_gpus": settings.camera_gpus or GPUS_A_CAMERA, "num_cpus": settings.camera_cpus or 0}
    on_cpu = {"num_cpus": settings.camera_cpus or CORES_A_CAMERA}
    return {index: on_gpu if films and on_gpus else on_cpu for index, films in filming.items()}


def _shares(filming: dict[int, bool], settings: Settings) -> dict[int, Resources]:
    free, films = ray.available_resources(), [index for index in filming if filming[index]]
    gpus = 0 if settings.device == "cpu" else int(free.get("GPU", 0))
    if settings.device == "cuda" and films and not gpus:
        raise InputError("--device cuda: Ray has no free GPU, and can add none")
    shares = dict(zip(films, gpu_shares(len(films), gpus), strict=True))
    cores = cpu_share(len(filming), free.get("CPU", 0))
    # GPU nodes may have few of the cluster's cores, so a camera on a GPU reserves none.
    return {index: {"num_gpus": shares[index]} if shares.get(index) else {"num_cpus": cores} for index in filming}


def _seated(crew: Crew, kind: Any, shares: dict[int, Resources], grace: float, on_wait: Callable[[], None]) -> bool:
    # Placed in any order, unequal shares could leave no GPU with room for the last.
    for size in sorted({share.get("num_gpus", 0) for share in shares.values()}, reverse=True):
        alike = {index: share for index, share in shares.items() if share.get("num_gpus", 0) == size}
        actors = [crew.hire(index, kind, **share) for index, share in alike.items()]
        if not _started(actors, {(share.get("num_cpus", 0), size) for share in alike.values()}, grace, on_wait):
            crew.dismiss(list(shares))
            return False
    return True


def _started(actors: list[Any], sizes: set[tuple[float, float]], grace: float, on_wait: Callable[[], None]) -> bool:
    waiting = [actor.__ray_ready__.remote() for actor in actors]
    began = hopeful = time.monotonic()
    while True:
        started, waiting = ray.wait(waiting, num_returns=len(waiting), timeout=1)
        if not waiting:
            return True
        on_wait()
        now = time.monotonic()
        if started or autoscaler.is_adding_nodes() or not any(autoscaler.is_unmet(*size) for size in sizes):
            hopeful = now
        if now - hopeful > grace or now - began > LONGEST_WAIT:
            return False


def _refusal(shares: dict[int, Resources]) -> str:
    nodes = [node["Resources"] for node in ray.nodes() if node["Alive"]]
    cores, gpus = (max(share.get(name, 0) for share in shares.values()) for name in ("num_cpus", "num_gpus"))
    total_cores, total_gpus = (sum(node.get(name, 0) for node in nodes) for name in ("CPU", "GPU"))
    return (
        f"{len(shares)} cameras ask for {cores:g} cores and {gpus:g} GPUs each, which the cluster cannot give: its "
        f"{len(nodes)} nodes have {total_cores:g} cores and {total_gpus:g} GPUs in all, and no more are coming; "
        "lower --camera-cpus or --camera-gpus, or allow more or larger nodes"
    )
