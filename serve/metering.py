"""Timing requests, and passing the timings to the hub in batches."""

import asyncio
import time

from starlette.types import ASGIApp, Message, Receive, Scope, Send

from .hub import Hub, Timing

BATCH_SECONDS = 1.0


class Meter:
    def __init__(self, hub: Hub) -> None:
        self._hub = hub
        self._timings: list[Timing] = []
        self._sender: asyncio.Task | None = None

    def add(self, timing: Timing) -> None:
        self._timings.append(timing)
        if self._sender is None or self._sender.done():
            self._sender = asyncio.create_task(self.send(after=BATCH_SECONDS))

    async def send(self, after: float = 0) -> None:
        await asyncio.sleep(after)
        while self._timings:
            timings, self._timings = self._timings, []
            await self._hub.count(timings)
            await asyncio.sleep(after)


class Metered:
    """ASGI middleware. Only a route's pattern is recorded, never a URL, which may hold a token."""

    def __init__(self, app: ASGIApp, meter: Meter) -> None:
        self._app, self._meter = app, meter

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        began = time.perf_counter()

        async def send_timed(message: Message) -> None:
            if message["type"] in ("http.response.start", "websocket.accept"):
                route = getattr(scope.get("route"), "path", "other")
                self._meter.add((route, message.get("status", 101), time.perf_counter() - began))
            await send(message)

        await self._app(scope, receive, send_timed)
