"""The health of live cameras, for Prometheus."""

import asyncio
import time
from collections.abc import Iterable
from contextlib import suppress
from itertools import islice

from fastapi import HTTPException
from prometheus_client import generate_latest
from prometheus_client.core import CounterMetricFamily, GaugeMetricFamily, Metric
from prometheus_client.registry import Collector

from .caches import FreshCache
from .limits import MATCHES_SEARCHED_A_PAGE
from .store import Store
from .tails import LiveMatch

SEARCH_INTERVAL = 10.0
# A run that has written nothing for this many seconds has no camera up.
SILENT = 5.0
MEASURES = {
    "up": ("up", GaugeMetricFamily, "1 while its frames reach fusion."),
    "frame_rate": ("frames_per_second", GaugeMetricFamily, "Frames received."),
    "detect_rate": ("detections_per_second", GaugeMetricFamily, "Frames searched."),
    "lag": ("lag_seconds", GaugeMetricFamily, "The age of its newest frame on reaching the driver."),
    "dropped": ("dropped_frames", CounterMetricFamily, "Searches skipped to stay on time."),
}


class CameraMetrics:
    """Covers the running matches among the store's first results, and any other that a client has asked for."""

    def __init__(self, store: Store) -> None:
        self._store, self._interval = store, SEARCH_INTERVAL
        self._running = FreshCache[list[str]](1, lambda *_: asyncio.to_thread(self._search), lambda _: self._interval)

    async def text(self) -> bytes:
        matches = []
        for match_id in sorted({*await self._running.get(""), *self._store.tails.match_ids}):
            with suppress(HTTPException, OSError):
                matches.append(await self._store.match(match_id))
        return generate_latest(_Cameras([match for match in matches if isinstance(match, LiveMatch)]))

    def _search(self) -> list[str]:
        with suppress(OSError):
            self._interval = 0 if self._store.is_one_result else SEARCH_INTERVAL
            found = islice(self._store.walk(), MATCHES_SEARCHED_A_PAGE)
            return [each.id for each in found if self._store.summary(each).status == "running"]
        return []


class _Cameras(Collector):
    def __init__(self, matches: list[LiveMatch]) -> None:
        self._matches = matches

    def collect(self) -> Iterable[Metric]:
        for key, (name, kind, text) in MEASURES.items():
            metric = kind(f"touchline_camera_{name}", text, labels=["match", "camera"])
            for match in self._matches:
                silence = time.time() - match.tail.written
                ended = {"up": 0, "frame_rate": 0, "detect_rate": 0, "lag": silence} if silence > SILENT else {}
                for camera, health in match.tail.cameras.items():
                    metric.add_metric([match.id, camera], (health | ended)[key])
            yield metric
