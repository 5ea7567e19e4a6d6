"""The little that replicas share: which overlays are on air, and the counts behind `/metrics`."""

import time
from typing import get_args

from prometheus_client import CollectorRegistry, Counter, Histogram, generate_latest

from .schemas import Switch, View

Timing = tuple[str, int, float]  # A request's route, status and seconds.
BUCKETS = (0.002, 0.005, 0.01, 0.025, 0.05, 0.1, 0.3, 1, 3, 10)


class Hub:
    """Runs as a Ray actor, or in the app's own process."""

    def __init__(self) -> None:
        self._switches: dict[tuple[str, View], Switch] = {}
        self._registry = CollectorRegistry()
        self._requests = Counter(
            "touchline_requests", "Requests answered; 101 is a socket.", ["route", "status"], registry=self._registry
        )
        self._seconds = Histogram(
            "touchline_request_seconds", "Time in a replica.", ["route"], buckets=BUCKETS, registry=self._registry
        )

    async def switches(self, match_id: str) -> dict[View, Switch]:
        return {view: self._switches.get((match_id, view), Switch()) for view in get_args(View)}

    async def switch(self, match_id: str, view: View, visible: bool, cue: float | None) -> Switch:
        self._switches[match_id, view] = Switch(visible=visible, time=cue, changed=time.time())
        return self._switches[match_id, view]

    async def count(self, timings: list[Timing]) -> None:
        for route, status, seconds in timings:
            self._requests.labels(route, status).inc()
            if status != 101:
                self._seconds.labels(route).observe(seconds)

    async def metrics(self) -> bytes:
        return generate_latest(self._registry)
