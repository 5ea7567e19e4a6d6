"""The broadcast's branch of the dataflow: a task a chunk, on whichever cores the cameras leave free."""

from collections import deque
from collections.abc import Callable
from typing import Any

import ray

from ..actors.broadcast import examine, join
from ..core.broadcast.chunks import Models, plan_chunks
from ..core.broadcast.tables import Indexed
from ..core.match.spec import Match
from ..core.store.work import Work
from .nodes import carried
from .plan import Plan

TASKS_A_CORE = 2


class Indexing:
    def __init__(self, plan: Plan, work: Work) -> None:
        assert plan.models
        self._plan, self._work = plan, work
        self._models = ray.put(Models(*map(carried, plan.models)))
        self._chunks = plan_chunks(plan.feed, plan.settings.span)
        self._waiting = deque(self._chunks)
        self._running: list[Any] = []
        self._limit = TASKS_A_CORE * max(int(ray.cluster_resources().get("CPU", 1)), 1)

    @property
    def share_done(self) -> float:
        return 1 - (len(self._waiting) + len(self._running)) / max(len(self._chunks), 1)

    def advance(self, timeout: float | None = 0) -> None:
        """Top up the bounded queue, and take one finished task if there is one within the timeout."""
        while self._waiting and len(self._running) < self._limit:
            chunk = self._waiting.popleft()
            self._running.append(examine.remote(chunk, self._plan.feed[chunk.file], self._models, self._work))
        if self._running:
            done, self._running = ray.wait(self._running, timeout=timeout)
            ray.get(done)

    def finish(self, match: Match, on_step: Callable[[], None]) -> Indexed:
        """Run the rest, and stage the tables."""
        while self._waiting or self._running:
            self.advance(timeout=1)
            on_step()
        plan = self._plan
        return ray.get(join.remote(match, plan.feed, self._chunks, self._models, self._work, plan.settings.span))

    def stop(self) -> None:
        for task in self._running:
            ray.cancel(task, force=True)
