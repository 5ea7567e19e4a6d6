"""A live match's newest seconds, which its run hands over long before they are stored in parts."""

import asyncio
import time
from collections.abc import Awaitable, Callable
from contextlib import suppress

import numpy as np
import pyarrow as pa
from cachetools import LRUCache
from fastapi import HTTPException

from ..core.analysis.analysis import Analysis
from ..core.drawing.heat import Stay
from ..core.live.tail import Tail, nearby_path, stored_tail
from ..core.match.spec import LONGEST_MATCH, TeamKey
from ..core.match.timeline import Span
from ..core.records import records
from ..core.store.marks import MARK, between, marks_of
from ..core.store.result import having
from ..core.store.tables import TRACK_ROW, tracks_table
from .caches import Fetches
from .describing import reading_record
from .limits import OPEN_MATCHES
from .match import ServedMatch

# Seconds between looks: at a tail on this machine, at one in the store, and at the rest of the match.
NEARBY_POLL, STORE_POLL, MATCH_POLL = 0.01, 0.2, 0.3
STORE_LAG = 1.0


class LiveMatch(ServedMatch):
    """Frames and tracks reach to the tail's end. Heat maps and statistics keep to what is stored."""

    def __init__(self, stored: ServedMatch, tail: Tail, is_nearby: bool) -> None:
        vars(self).update(vars(stored))
        self.stored, self.tail, self.lag = stored, tail, tail.lag + STORE_LAG * (not is_nearby)
        if not 0 <= tail.start <= tail.end <= LONGEST_MATCH:
            raise ValueError("the tail lies outside any match")
        self.span = Span(stored.span.start if stored.ticks else tail.start, max(stored.span.end, tail.end))
        self.ticks, self.detail = self.ticks_of(self.span), stored.detail.model_copy(update=self.span._asdict())

    async def marks(self, ticks: range) -> np.ndarray:
        own = self.ticks_of(Span(self.tail.start, self.tail.end))
        first = min(max(ticks.start, own.start), ticks.stop)
        earlier = await self.stored.marks(range(ticks.start, first))
        return np.concatenate([earlier, self._corrected(between(self.tail.marks, first, ticks.stop))], dtype=MARK)

    def tracks(self, span: Span, team: TeamKey | None, person: int | None) -> pa.Table:
        asked = self.ticks_of(span)
        first = max(asked.start, self.stored.ticks.stop)
        earlier = self.stored.tracks(Span(span.start, min(span.end, (first - 0.5) / self.rate)), team, person)
        newest = self._table(between(self.tail.marks, first, max(first, asked.stop)))
        return pa.concat_tables([earlier, newest.filter(having(team=team, id=person))])

    def _corrected(self, marks: np.ndarray) -> np.ndarray:
        return marks_of(self._table(marks)) if self.result.relabelling.changes_rows else marks

    def _table(self, marks: np.ndarray) -> pa.Table:
        return self.result.relabelling.applied(tracks_table(records(TRACK_ROW, marks), self._match))

    async def stays(self, ticks: range) -> list[Stay]:
        return await self.stored.stays(ticks)

    async def analysis(self) -> Analysis:
        return await self.stored.analysis()


class Tails:
    def __init__(self, open_stored: Callable[[str], Awaitable[ServedMatch]]) -> None:
        self._open_stored, self._fetches = open_stored, Fetches()
        # For each match: what tells whether its tail has changed, and the tail.
        self._tails: LRUCache[str, tuple[object, Tail | None]] = LRUCache(OPEN_MATCHES)
        self._refreshes: LRUCache[str, asyncio.Task[ServedMatch]] = LRUCache(OPEN_MATCHES)

    @property
    def match_ids(self) -> list[str]:
        return list(self._tails)

    async def added_to(self, stored: ServedMatch) -> ServedMatch:
        if not (stored.is_running and "live" in stored.result.record):
            self._tails.pop(stored.id, None)
            return stored
        with reading_record(stored.id, stored.result.folder.root):
            nearby = self._nearby(stored)
            tail = nearby or await self._fetches.shared(stored.id, lambda: self._from_store(stored))
            return LiveMatch(stored, tail, bool(nearby)) if tail else stored

    async def after(self, match: LiveMatch, timeout: float) -> ServedMatch:
        """The match as soon as it has grown. All its sockets share one watch, which a slow store does not hold up."""

        async def watch() -> ServedMatch:
            deadline, stored = time.monotonic() + timeout, self._refreshed(match.stored)
            while getattr(newer := await self.added_to(stored), "tail", None) is match.tail:
                if time.monotonic() >= deadline:
                    break
                await asyncio.sleep(NEARBY_POLL)
            return newer

        return await self._fetches.shared((match.id, id(match.tail)), watch)

    def _refreshed(self, stored: ServedMatch) -> ServedMatch:
        async def refresh() -> ServedMatch:
            await asyncio.sleep(MATCH_POLL)
            with suppress(OSError, HTTPException):
                return await self._open_stored(stored.id)
            return stored

        task = self._refreshes.get(stored.id)
        if task and task.done() and task.result().opened > stored.opened:
            stored = task.result()
        if task is None or task.done():
            self._refreshes[stored.id] = asyncio.create_task(refresh())
        return stored

    def _nearby(self, stored: ServedMatch) -> Tail | None:
        with suppress(OSError):
            if path := nearby_path(stored.result.record):
                stat = path.stat()
                if self._tails.get(stored.id, [None])[0] != (stamp := (stat.st_ino, stat.st_mtime_ns)):
                    self._tails[stored.id] = stamp, Tail.from_bytes(path.read_bytes())
                return self._tails[stored.id][1]
        return None

    async def _from_store(self, stored: ServedMatch) -> Tail | None:
        if self._tails.get(stored.id, [None])[0] != (stamp := time.monotonic() // STORE_POLL):
            self._tails[stored.id] = (
                stamp,
                await asyncio.to_thread(stored_tail, stored.result.folder, stored.result.record),
            )
        return self._tails[stored.id][1]
