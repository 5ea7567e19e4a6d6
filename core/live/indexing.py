"""A live programme's index, kept up to date from the latest minutes of its records."""

from dataclasses import replace
from functools import partial
from pathlib import Path

import numpy as np

from ..broadcast.chunks import PICTURES, SOUND, Chunk, Models
from ..broadcast.feed import NO_SOUND, FeedFile
from ..broadcast.index import Index, build_index
from ..match.timeline import Span
from ..media.files import VideoFile
from ..store.work import BROADCAST, Work
from .clerk import Clerk

# Seconds that are judged anew each time. The first of them only give the rest their context.
REVIEWED, CONTEXT = 480.0, 130.0
STORED_EVERY = 5.0
KINDS = (PICTURES, SOUND)


class LiveIndex:
    def __init__(self, work: Work, models: Models, clerk: Clerk) -> None:
        """Takes up the records that are already stored."""
        self._work, self._models, self._clerk = work, models, clerk
        names = work.observations(BROADCAST).names()
        found = {kind: [work.examined(name) for name in names if name.startswith(kind)] for kind in KINDS}
        self._records = {kind: [rows for rows in found[kind] if rows is not None] for kind in KINDS}
        self._stored = {kind: len(self._records[kind]) for kind in KINDS}
        self._index: Index | None = None

    def last(self, kind: str) -> float:
        return float(self._records[kind][-1]["time"][-1]) if self._records[kind] else -1.0

    @property
    def end(self) -> float:
        return max(self.last(PICTURES), self.last(SOUND) + 1)

    @property
    def file(self) -> FeedFile:
        """The feed so far, as if it were a file that began at match time 0."""
        video, path = None, Path("programme")
        if self._records[PICTURES]:
            steps = np.diff(np.concatenate([rows["time"] for rows in self._records[PICTURES][-20:]]))
            interval = float(np.median(steps)) if len(steps) else 0.04
            video = VideoFile(path, (0, 0), 0, False, False, interval, 0.0, self.last(PICTURES) + interval)
        return FeedFile(path, video, None, [] if self._records[SOUND] else [NO_SOUND])

    def add(self, kind: str, rows: np.ndarray) -> None:
        self._records[kind].append(rows)
        if rows["time"][-1] - self._records[kind][self._stored[kind]]["time"][0] >= STORED_EVERY:
            self.store(kind)

    def store(self, kind: str) -> None:
        records, stored = self._records[kind], self._stored[kind]
        if len(records) > stored:
            records[stored:] = [rows := np.concatenate(records[stored:])]
            self._stored[kind] += 1
            name = f"{kind}-{rows['time'][0]:09.3f}.npy"
            self._clerk.file(name, partial(self._work.store_examined, name, rows))

    def update(self) -> Index:
        since = self.end - REVIEWED if self._index else 0
        index, earlier, cut = self.judge(Span(), since), self._index, since + CONTEXT
        if earlier and since > 0:
            for name, edge in (("seconds", "time"), ("cheers", "start"), ("shots", "start"), ("replays", "start")):
                old, new = getattr(earlier, name), getattr(index, name)
                setattr(index, name, np.concatenate([old[old[edge] < cut], new[new[edge] >= cut]]))
        self._index = index
        return index

    def judge(self, span: Span, since: float = 0) -> Index:
        recent = {kind: [rows for rows in self._records[kind] if rows["time"][-1] >= since] for kind in KINDS}
        chunks = [Chunk(0, kind, np.ceil(rows[0]["time"][0]), np.inf) for kind, rows in recent.items() if rows]
        index = build_index([self.file], chunks, lambda chunk: np.concatenate(recent[chunk.kind]), self._models, span)
        return replace(index, ends=[self.end])
