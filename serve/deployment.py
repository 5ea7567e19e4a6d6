"""The app on Ray Serve: replicas that come and go with the load, behind one port."""

import logging
import os
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any, cast
from unittest import mock

import ray

from ..core.errors import RunError
from ..graph.runtime import ray_session
from .hub import Hub
from .listening import Address
from .settings import Settings

# Read by Serve's processes as they start. Handing each request between threads costs more than our handlers do.
TUNING = {
    "RAY_SERVE_RUN_USER_CODE_IN_SEPARATE_THREAD": "0",
    "RAY_SERVE_RUN_ROUTER_IN_SEPARATE_LOOP": "0",
    "RAY_SERVE_LOG_TO_STDERR": "0",
    "RAY_SERVE_PROXY_READY_CHECK_TIMEOUT_S": "20",  # The default gives up on a machine that is busy tracking.
    "OPENBLAS_NUM_THREADS": "1",
}
LOGGING = {"log_level": "WARNING", "enable_access_log": False}
# An open socket counts as a request, so Serve's default of five would let five overlays block a replica.
OPEN_REQUESTS = 2000
OPEN_REQUESTS_WANTED = 64
CORES_A_REPLICA = 2
MOST_REPLICAS = 8


class _RemoteHub:
    """The hub's actor, called as the hub is."""

    def __init__(self, actor: Any) -> None:
        self._actor = actor

    def __getattr__(self, method: str) -> Any:
        return getattr(self._actor, method).remote


class _Replica:
    def __init__(self, settings: Settings, hub: Any) -> None:
        self._settings, self._hub = settings, hub

    def __serve_build_asgi_app__(self) -> Any:
        import cv2

        from .app import create_app

        cv2.setNumThreads(1)  # Requests already run side by side.
        return create_app(self._settings, cast(Hub, _RemoteHub(self._hub)))


@contextmanager
def serving(settings: Settings, address: Address, most_replicas: int | None = None) -> Iterator[None]:
    """Answer requests while this holds. It ends with the embedded Ray; a program's own Ray keeps the app."""
    with mock.patch.dict(os.environ, TUNING | dict(os.environ)), ray_session(None):
        try:
            _deploy(settings, address, most_replicas)
        except (RuntimeError, TimeoutError, ray.exceptions.RayError) as error:
            raise RunError(f"the server did not start: {str(error).strip().splitlines()[-1]}") from error
        yield


def _deploy(settings: Settings, address: Address, most_replicas: int | None) -> None:
    from ray import serve

    logging.getLogger("ray.serve").setLevel(logging.ERROR)
    hub = ray.remote(Hub).options(num_cpus=0, max_restarts=-1, max_task_retries=3).remote()
    serve.start("HeadOnly", {"host": address.host, "port": address.port}, logging_config=LOGGING)
    cores = int(ray.cluster_resources().get("CPU", 1))
    replicas = serve.deployment(
        serve.ingress()(_Replica),
        name="touchline",
        ray_actor_options={"num_cpus": 0},
        max_ongoing_requests=OPEN_REQUESTS,
        autoscaling_config={
            "min_replicas": 1,
            "max_replicas": most_replicas or min(max(cores // CORES_A_REPLICA, 2), MOST_REPLICAS),
            "target_ongoing_requests": OPEN_REQUESTS_WANTED,
            "look_back_period_s": 15,
            "upscale_delay_s": 5,
            "downscale_delay_s": 600,
        },
        graceful_shutdown_timeout_s=5,
        logging_config=LOGGING,
    )
    serve.run(replicas.bind(settings, hub), name="touchline")
