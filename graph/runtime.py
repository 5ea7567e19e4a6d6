"""Starting an embedded Ray, or joining a cluster, for the length of a run."""

import logging
import os
import secrets
import socket
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from unittest import mock
from urllib.parse import urlsplit

import ray
from ray._common.network_utils import build_address
from ray._private import ray_constants
from ray._private.node import Node
from ray._raylet import AuthenticationTokenLoader  # type: ignore[attr-defined]

from ..core.errors import InputError

# Only small batches pass through it; by default Ray would claim a third of the memory.
OBJECT_STORE_BYTES = 256 << 20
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


@contextmanager
def private_head() -> Iterator[None]:
    """While this holds, a head that starts listens on loopback, calls nobody and leaves no file in the home."""
    environment = {
        ray_constants.ENABLE_RAY_CLUSTERS_ENV_VAR: "0",
        "RAY_AUTH_TOKEN": os.environ.get("RAY_AUTH_TOKEN") or secrets.token_hex(32),
        "RAY_ENABLE_UV_RUN_RUNTIME_ENV": "0",
    }
    with (
        mock.patch.dict(os.environ, environment),
        mock.patch.object(ray_constants, "ENABLE_RAY_CLUSTER", False),
        mock.patch.object(ray_constants, "RAY_ENABLE_UV_RUN_RUNTIME_ENV", False),
        # Ray has no switch for these. Even with the dashboard and usage reports off, the API server asks
        # cloud metadata addresses where it is; and one machine needs no autoscaler.
        mock.patch.object(Node, "start_api_server"),
        mock.patch.object(Node, "start_monitor"),
        mock.patch.object(Node, "start_log_monitor"),
        # Without the dashboard's packages, the node's agent starts sooner and serves nothing.
        mock.patch("ray._private.utils.get_dashboard_dependency_error", return_value=ImportError()),
    ):
        AuthenticationTokenLoader.instance().reset_cache()
        try:
            yield
        finally:
            AuthenticationTokenLoader.instance().reset_cache()


def keep_replica_private() -> None:
    """Call as a Serve replica is built. Serve then opens a port for calls from other replicas, on every interface."""
    from ray.serve._private import replica

    own, add_port = build_address(ray.util.get_node_ip_address(), 0), replica.add_port_to_grpc_server
    replica.add_port_to_grpc_server = lambda server, _: add_port(server, own)


def _start() -> None:
    # Ray counts the machine's cores, not those that this process may use.
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else None
    ray.init(
        address="local",
        num_cpus=cores if cores != os.cpu_count() else None,
        include_dashboard=False,
        object_store_memory=OBJECT_STORE_BYTES,
        _system_config={"enable_metrics_collection": False},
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
