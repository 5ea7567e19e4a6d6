"""One copy of the app, as a replica of Ray Serve.

Replicas accept connections themselves, on a port that they share. Serve's proxy would cost each request
several Ray calls, which is five times the work of answering `frame`.
"""

import asyncio
from typing import Any, cast

import uvicorn

from ..graph.embedded import keep_replica_private
from .hub import Hub
from .listening import Address, web_server
from .settings import Settings

CONNECTIONS = "connections"


class _RemoteHub:
    """The hub's actor, called as the hub is."""

    def __init__(self, actor: Any) -> None:
        self._actor = actor

    def __getattr__(self, method: str) -> Any:
        return getattr(self._actor, method).remote


class Replica:
    async def __init__(self, settings: Settings, address: Address, hub: Any) -> None:  # type: ignore[misc]
        # Imported here, since Serve's controller loads this module too and needs none of it.
        import cv2

        from .app import create_app

        keep_replica_private()
        cv2.setNumThreads(1)  # Requests already run side by side.
        app = create_app(settings, cast(Hub, _RemoteHub(hub)))
        await app.state.services.store.warm_up()
        self._server: uvicorn.Server = web_server(app)
        self._serving = asyncio.create_task(self._server.serve([address.listen(shared=True)]))

    async def check_health(self) -> None:
        if self._serving.done():
            raise RuntimeError("the web server has stopped")

    async def record_autoscaling_stats(self) -> dict[str, float]:
        return {CONNECTIONS: len(self._server.server_state.connections)}

    async def __del__(self) -> None:
        if hasattr(self, "_serving"):
            self._server.should_exit = True
            await self._serving
