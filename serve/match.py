"""One result as the server reads it: a minute at a time, through a cache that all matches share."""

import asyncio
import math
import time
from collections.abc import Awaitable, Callable, Iterator
from functools import partial
from typing import Any

import numpy as np
import pyarrow as pa

from ..core.analysis.analysis import Analysis
from ..core.analysis.digest import Digest, lead_in
from ..core.drawing.heat import Stay
from ..core.match.spec import TeamKey
from ..core.match.timeline import Span, period_at
from ..core.numbers import UNREAD
from ..core.pitch.coverage import share_seen
from ..core.store import Result
from ..core.store.marks import MARK, TEAMS, between, marks_of
from ..core.store.pieces import PIECE, pieces_of, ticks_of, times_of
from ..core.store.tables import ROLES
from .caches import SizedCache
from .describing import detail_of
from .problems import bad_request, check_order

PIECES_AT_ONCE = 8


class ServedMatch:
    """A snapshot: a running match gets a new one as it grows. Building one reads from the store."""

    def __init__(self, match_id: str, result: Result, pieces: SizedCache) -> None:
        self.id, self.result, self._pieces = match_id, result, pieces
        self.opened, (span, self.written) = time.monotonic(), result.extent()
        self.detail = detail_of(match_id, result, span)
        self.span, self.rate, self.pitch = Span(self.detail.start, self.detail.end), self.detail.rate, self.detail.pitch
        self.ticks = self.ticks_of(self.span)
        self.is_running, self._match = result.status == "running", result.match
        self._revision, self._piece_ticks = result.rows_revision, round(PIECE * self.rate)
        self._shares: dict[tuple[bool, ...], float | None] = {}

    def ticks_of(self, span: Span) -> range:
        return ticks_of(span, self.rate)

    def tick_at(self, time: float | None) -> int:
        """The nearest; with no time, the latest."""
        if not self.ticks:
            raise bad_request(f"{self.id} holds no tracks yet")
        if time is not None and not self.span.start - 0.5 / self.rate <= time <= self.span.end:
            raise bad_request(f"time {time:g} is outside {self._reach}")
        return self.ticks[-1] if time is None else min(max(round(time * self.rate), self.ticks[0]), self.ticks[-1])

    def within(self, start: float | None, end: float | None, longest: float = math.inf) -> Span:
        """The part of the range that the match holds; by default all of it."""
        check_order(start, end)
        span = Span(start or 0, math.inf if end is None else end).cut_to(self.span)
        if span.end <= span.start and (start, end) != (None, None):
            raise bad_request(f"the range from start to end is outside {self._reach}")
        if span.end - span.start > longest + 1e-6:
            raise bad_request(
                f"the range of {span.end - span.start:g} s from start to end is over the limit of {longest:g} s"
            )
        return span

    async def marks(self, ticks: range) -> np.ndarray:
        parts = [between(await self._piece(piece), part.start, part.stop) for piece, part in self._parts(ticks)]
        return parts[0] if len(parts) == 1 else np.concatenate([np.zeros(0, MARK), *parts])

    def tracks(self, span: Span, team: TeamKey | None, person: int | None) -> pa.Table:
        return self.result.tracks(*span, team=team, id=person)

    async def stays(self, ticks: range) -> list[Stay]:
        """Only those of whole pieces are kept, so any range costs at most two pieces' work."""
        parts = list(self._parts(ticks))
        await self._fetch("stay", [piece for piece, part in parts if part == piece], self._kept_stay)
        return [await (self._kept_stay(piece) if part == piece else self._stay(part)) for piece, part in parts]

    async def analysis(self) -> Analysis:
        """A running match's is put together anew as it grows, from pieces that are kept."""

        async def analyse() -> Analysis:
            pieces = list(pieces_of(self.ticks, self.rate))
            await self._fetch("digest", pieces, self._digest)
            digests = [await self._digest(piece) for piece in pieces]
            return await asyncio.to_thread(
                lambda: Analysis(Digest.joined(digests, self._match), self._match, self.span)
            )

        return await self._pieces.get(self._key("analysis", self.ticks), analyse)

    async def frames(self, ticks: range) -> list[dict[str, Any]]:
        """As `schemas.Frame`. Plain values cost a fraction of models."""
        marks = await self.marks(ticks)
        rows = _positions(marks, self.result.names)
        ends = np.searchsorted(marks["frame"], range(ticks.start, ticks.stop + 1)).tolist()
        return [
            {
                "time": round(tick / self.rate, 4),
                "frame": tick,
                "period": self._period(tick),
                "coverage": self.coverage(tick / self.rate),
                "tracks": rows[first:end],
            }
            for tick, first, end in zip(ticks, ends, ends[1:], strict=False)
        ]

    def coverage(self, time: float) -> float | None:
        """None where a camera's footprint is not known."""
        cameras = self.detail.cameras.values()
        filming = tuple(camera.is_filming(time) for camera in cameras)
        if filming not in self._shares:
            outlines = [line for each, on in zip(cameras, filming, strict=True) if on for line in each.footprint or ()]
            known = all(camera.footprint is not None for camera in cameras)
            self._shares[filming] = share_seen(outlines, self.pitch) if known else None
        return self._shares[filming]

    @property
    def _reach(self) -> str:
        return f"{self.id}, which runs from {self.span.start:g} to {self.span.end:g} s"

    def _period(self, tick: int) -> int | None:
        return int(period_at(self._match, np.array([tick / self.rate]))[0]) or None

    def _parts(self, ticks: range) -> Iterator[tuple[range, range]]:
        """Each piece that the ticks touch, and the ticks in it."""
        for part in pieces_of(_common(ticks, self.ticks), self.rate):
            edge = part.start - part.start % self._piece_ticks
            yield _common(range(edge, edge + self._piece_ticks), self.ticks), part

    def _key(self, kind: str, piece: range) -> tuple:
        return kind, self.id, self._revision, piece

    async def _piece(self, piece: range) -> np.ndarray:
        def read() -> np.ndarray:
            return marks_of(self.result.tracks(*times_of(piece, self.rate)))

        return await self._pieces.get(self._key("marks", piece), partial(asyncio.to_thread, read))

    async def _fetch(self, kind: str, pieces: list[range], fetch: Callable[[range], Awaitable[object]]) -> None:
        missing = [piece for piece in pieces if self._key(kind, piece) not in self._pieces]
        for first in range(0, len(missing), PIECES_AT_ONCE):
            await asyncio.gather(*map(fetch, missing[first : first + PIECES_AT_ONCE]))

    async def _stay(self, ticks: range) -> Stay:
        return await asyncio.to_thread(Stay.of, await self.marks(ticks), self.pitch)

    async def _kept_stay(self, piece: range) -> Stay:
        async def sum_up() -> Stay:
            return await asyncio.to_thread((await self._stay(piece)).summed)

        return await self._pieces.get(self._key("stay", piece), sum_up)

    async def _digest(self, piece: range) -> Digest:
        async def digest() -> Digest:
            marks = await self.marks(range(lead_in(piece, self.rate).start, piece.stop))
            return await asyncio.to_thread(Digest.of, marks, piece, self._match)

        return await self._pieces.get(self._key("digest", piece), digest)


def _common(ticks: range, others: range) -> range:
    return range(max(ticks.start, others.start), min(ticks.stop, others.stop))


def _positions(marks: np.ndarray, names: dict[int, str]) -> list[dict[str, Any]]:
    """As `schemas.NamedPosition`."""
    numbers = np.column_stack([marks["position"], marks["speed"]]).astype(float).round(2).tolist()
    labels = (marks[name].tolist() for name in ("id", "role", "team", "number", "observed"))
    return [
        {
            "id": identity,
            "name": names.get(identity),
            "role": ROLES[role],
            "team": TEAMS[team],
            "number": None if number == UNREAD else number,
            "x": x,
            "y": y,
            "speed": speed,
            "observed": observed,
        }
        for (x, y, speed), identity, role, team, number, observed in zip(numbers, *labels, strict=True)
    ]
