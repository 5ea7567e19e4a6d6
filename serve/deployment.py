"""The app on Ray Serve, which starts replicas as the load grows, replaces failed ones and drops idle ones."""

import logging
import math
import os
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any
from unittest import mock

import ray

from ..core.errors import RunError
from ..graph.runtime import ray_session
from .hub import Hub
from .listening import SHARES_PORTS, Address
from .replica import CONNECTIONS, Replica
from .settings import Settings

# Read by Ray's processes as they start.
ENVIRONMENT = {
    "RAY_SERVE_LOG_TO_STDERR": "0",
    "RAY_SERVE_RUN_USER_CODE_IN_SEPARATE_THREAD": "0",
    "RAY_worker_niceness": "0",  # Ray's workers yield to every other program, which overlays on air must not.
    "OPENBLAS_NUM_THREADS": "1",
}
LOGGING = {"log_level": "WARNING", "enable_access_log": False}
CONNECTIONS_A_REPLICA = 100
CORES_A_REPLICA = 2
MOST_REPLICAS = 8


@contextmanager
def serving(settings: Settings, address: Address, most_replicas: int | None = None) -> Iterator[None]:
    """Answer requests while this holds. It ends with the embedded Ray; a program's own Ray keeps the app."""
    with mock.patch.dict(os.environ, ENVIRONMENT | dict(os.environ)), ray_session(None):
        try:
            _deploy(settings, address, most_replicas)
        except (RuntimeError, TimeoutError, ray.exceptions.RayError) as error:
            raise RunError(f"the server did not start: {str(error).strip().splitlines()[-1]}") from error
        yield


def replicas_wanted(context: Any) -> tuple[int, dict]:
    """Serve adds the bounds and the delays."""
    connections = (context.aggregated_metrics or {}).get(CONNECTIONS, {})
    return math.ceil(sum(connections.values()) / CONNECTIONS_A_REPLICA), {}


def _deploy(settings: Settings, address: Address, most_replicas: int | None) -> None:
    from ray import serve

    logging.getLogger("ray.serve").setLevel(logging.ERROR)
    hub = ray.remote(Hub).options(num_cpus=0, max_restarts=-1, max_task_retries=3).remote()
    serve.start(proxy_location="Disabled", logging_config=LOGGING)
    cores = int(ray.cluster_resources().get("CPU", 1))
    most_replicas = most_replicas or min(max(cores // CORES_A_REPLICA, 2), MOST_REPLICAS)
    replicas = serve.deployment(
        Replica,
        name="touchline",
        ray_actor_options={"num_cpus": 0},
        autoscaling_config={
            "policy": {"policy_function": replicas_wanted},
            "min_replicas": 1,
            "max_replicas": most_replicas if SHARES_PORTS else 1,
            "metrics_interval_s": 1,
            "look_back_period_s": 3,
            "upscale_delay_s": 2,
            "downscale_delay_s": 600,
        },
        health_check_period_s=2,
        max_constructor_retry_count=3,
        logging_config=LOGGING,
    )
    serve.run(replicas.bind(settings, address, hub), name="touchline", route_prefix=None)
