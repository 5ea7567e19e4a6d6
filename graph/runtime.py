"""Starting an embedded Ray, or joining a cluster, for the length of a run."""

import logging
import os
import socket
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from urllib.parse import urlsplit

import ray

from ..core.errors import InputError
from .embedded import private_head

# Only small batches pass through it; by default Ray would claim a third of the memory.
OBJECT_STORE_BYTES = 256 << 20
# Only a dashboard would read these.
UNREPORTED = {"enable_metrics_collection": False, "task_events_report_interval_ms": 0}
QUIET = {"logging_level": logging.ERROR, "log_to_driver": False}


@contextmanager
def ray_session(address: str | None) -> Iterator[None]:
    """A program that has started Ray itself keeps its own, and keeps it running."""
    with ExitStack() as stack:
        if not ray.is_initialized():
            if address is None:
                stack.enter_context(private_head())
            stack.callback(ray.shutdown)
            _start() if address is None else _join(address)
        yield


def _start() -> None:
    # Ray counts the machine's cores, not those that this process may use.
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else None
    ray.init(
        address="local",
        num_cpus=cores if cores != os.cpu_count() else None,
        include_dashboard=False,
        object_store_memory=OBJECT_STORE_BYTES,
        _system_config=dict(UNREPORTED),
        **QUIET,  # type: ignore[arg-type]
    )


def _join(address: str) -> None:
    try:
        if address != "auto":  # Ray itself would retry a dead address for minutes.
            head = urlsplit(address if "://" in address else f"//{address}")
            socket.create_connection((head.hostname, head.port or 6379), timeout=10).close()
        ray.init(address=address, **QUIET)  # type: ignore[arg-type]
    except (OSError, ValueError, RuntimeError, ray.exceptions.RayError) as error:
        raise InputError(
            f"--address: cannot join a Ray cluster at {address}: {' '.join(str(error).split())}"
        ) from error
