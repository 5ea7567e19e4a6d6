"""A Ray head for one program on one machine. Ray has no switches for most of this, hence the patches."""

import os
import secrets
import subprocess
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any
from unittest import mock

import ray
from ray._common.network_utils import build_address
from ray._private import ray_constants, services
from ray._private.node import Node
from ray._raylet import AuthenticationTokenLoader  # type: ignore[attr-defined]

# A raylet insists on two agents, for the dashboard and for runtime environments, and waits two seconds for them.
# We use neither, so each is a process that only lasts as long as the raylet.
IDLE = "import os, time\nparent = os.getppid()\nwhile os.getppid() == parent: time.sleep(1)"
AGENTS = ("dashboard_agent_command", "runtime_env_agent_command")
AGENT_PORTS = ("dashboard_agent_listen_port", "metrics_agent_port", "metrics_export_port", "runtime_env_agent_port")
RUNTIME_ENV_VARIABLES = ("RAY_JOB_CONFIG_JSON_ENV_VAR", "RAY_RUNTIME_ENV_HOOK")
_start_process = services.start_ray_process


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
        # Even with the dashboard and usage reports off, the API server asks cloud metadata addresses where it is.
        mock.patch.object(Node, "start_api_server"),
        mock.patch.object(Node, "start_monitor"),
        mock.patch.object(Node, "start_log_monitor"),
        mock.patch.object(services, "start_ray_process", _start_lean),
        # Ray would import the dashboard's packages to learn whether they are there.
        mock.patch("ray._private.utils.get_dashboard_dependency_error", return_value=ImportError()),
    ):
        for name in RUNTIME_ENV_VARIABLES:
            os.environ.pop(name, None)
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


def _start_lean(command: list[str], process_type: str, *more: Any, **options: Any) -> Any:
    if process_type == ray_constants.PROCESS_TYPE_RAYLET:
        idle = subprocess.list2cmdline([sys.executable, "-IS", "-c", IDLE])
        # Workers start when there is work: Ray would start one a core, and wait for them all.
        flags = dict.fromkeys(AGENTS, idle) | dict.fromkeys(AGENT_PORTS, "-1") | {"num_prestart_python_workers": "0"}
        command = command + [f"--{name}={value}" for name, value in flags.items()]
    return _start_process(command, process_type, *more, **options)
