"""Indexes a live programme as it comes."""

import time
from functools import partial
from typing import NamedTuple

import cv2
import ray

from ..core.broadcast.chunks import Models
from ..core.broadcast.feed import FeedFile
from ..core.broadcast.tables import Indexed, stage_index, tables_of
from ..core.errors import RunError
from ..core.live.clerk import Clerk
from ..core.live.feed import Feed, FeedSpec
from ..core.live.indexing import KINDS, LiveIndex
from ..core.live.programme import Programme
from ..core.match.spec import Match
from ..core.match.timeline import Span
from ..core.s3 import LONGEST_OUTAGE, patient
from ..core.store.layout import BROADCAST_TABLES, ONLINE
from ..core.store.work import Work
from .sharing import require_shared

# Judging takes at most this share of the time, and is done at most so often.
BUSIEST, SHORTEST_PAUSE = 0.2, 0.5
STILL_ON = 3.0


class News(NamedTuple):
    replay: bool  # One is on air.
    received: bool
    problem: str | None


@ray.remote
class ProgrammeActor:
    @patient
    def begin(self, spec: FeedSpec | None, models: Models, work: Work) -> None:
        """With no feed, only to finish."""
        cv2.setNumThreads(1)
        require_shared(work.result)
        self._work, self._clerk, self._pause = work, Clerk(), SHORTEST_PAUSE
        self._index = LiveIndex(work, models, self._clerk)
        self._feed = spec and Feed(spec, with_sound=True)
        if self._feed:
            self._programme = Programme(self._feed, models, {kind: self._index.last(kind) for kind in KINDS})

    def report(self, match: Match) -> News:
        assert self._feed
        time.sleep(self._pause)
        if not self._programme.is_working:
            raise RunError("the programme's reader has stopped")
        began, replay = time.thread_time(), False
        self._take_records()
        if self._index.end > 0:
            index = self._index.update()
            for name, table in zip(BROADCAST_TABLES, tables_of(index, match), strict=True):
                self._clerk.file(name, partial((self._work.folder / ONLINE).write_table, f"{name}.parquet", table))
            replay = bool((index.replays["end"] > self._index.end - 1).any())
        self._pause = max((time.thread_time() - began) / BUSIEST, SHORTEST_PAUSE)
        lag = self._feed.now - self._index.end
        return News(replay and lag < self._feed.lateness + STILL_ON, self._index.end > 0, self._feed.problem)

    @patient
    def finish(self, match: Match, span: Span) -> tuple[Indexed, FeedFile]:
        if self._feed:
            self._feed.close()
            self._take_records()
        for kind in KINDS:
            self._index.store(kind)
        self._clerk.finish(LONGEST_OUTAGE)
        return stage_index(self._index.judge(span), match, self._work), self._index.file

    def _take_records(self) -> None:
        for _ in range(len(self._programme.found)):
            self._index.add(*self._programme.found.popleft())
