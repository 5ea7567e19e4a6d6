"""What a replica holds, and how routes get at it."""

import asyncio
import os
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import Annotated, TypeVar

from fastapi import Depends, Path
from starlette.requests import HTTPConnection

from .caches import FreshCache, SizedCache
from .camera_metrics import CameraMetrics
from .hub import Hub
from .limits import OPEN_MATCHES, PLAN_CACHE_BYTES
from .match import ServedMatch
from .metering import Meter
from .schemas import Switch, View
from .settings import Settings
from .store import Store

Value = TypeVar("Value")
SWITCH_LIFETIME = 0.1


class Services:
    def __init__(self, settings: Settings, hub: Hub) -> None:
        self.settings, self.hub, self.meter = settings, hub, Meter(hub)
        self.store = Store(settings.store)
        self.media = [*settings.media, self.store.root.location]
        self.camera_metrics = CameraMetrics(self.store)
        self.plans = SizedCache(PLAN_CACHE_BYTES)
        self.switches = FreshCache[dict[View, Switch]](
            OPEN_MATCHES, lambda match_id, _: hub.switches(match_id), lambda _: SWITCH_LIFETIME
        )
        self.open_clips = 0
        # Pools of their own, so that neither pictures nor video can hold up frames, and memory stays bounded.
        self._painters = ThreadPoolExecutor(min(os.cpu_count() or 1, 4))
        self.encoders = ThreadPoolExecutor(2)

    async def painted(self, paint: Callable[[], Value]) -> Value:
        return await asyncio.get_running_loop().run_in_executor(self._painters, paint)


async def _services(request: HTTPConnection) -> Services:
    return request.app.state.services


MatchId = Annotated[str, Path(description="The match's path under the store, with ~ for each /.")]


async def _match(request: HTTPConnection, match_id: MatchId) -> ServedMatch:
    return await request.app.state.services.store.match(match_id)


TheServices = Annotated[Services, Depends(_services)]
TheMatch = Annotated[ServedMatch, Depends(_match)]
