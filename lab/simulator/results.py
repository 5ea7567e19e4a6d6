"""Results that hold the simulator's truth, written without tracking, for exercising what reads results."""

import math
from pathlib import Path
from typing import Any

import numpy as np
import pyarrow as pa

from ...core.match.spec import Match
from ...core.numbers import UNREAD
from ...core.observations import WINDOW
from ...core.pitch.markings import corners
from ...core.records import records
from ...core.store import tables
from ...core.store.fingerprint import digest
from ...core.store.folder import Folder
from ...core.store.layout import FORMAT, ONLINE, TABLES, part_name
from ...core.store.publishing import announce, publish
from ...core.store.work import Work
from .play import ROLES, TEAMS, Play

STRETCH = 60.0


class TrueResult:
    """Running until `finish`. Person n of the play has id n + 1, and each camera sees the whole pitch."""

    def __init__(self, path: Path, match: Match, play: Play | None = None) -> None:
        self._match, self._play = match, play or Play(match.pitch)
        self._work = Work(Folder.local(path), digest([match.model_dump(), self._play.seed]), [])
        camera = {"size": [1920, 1080], "offset": 0.0, "position": [0, -50, 15], "gaps": []}
        self.record: dict[str, Any] = {
            "format": FORMAT,
            "status": "running",
            "published": False,
            "match": match.model_dump(mode="json", exclude_none=True),
            "folder": str(path.absolute()),
            "settings": {"start": 0, "end": None},
            "cameras": {each.name: camera | {"footprint": [corners(match.pitch).tolist()]} for each in match.cameras},
            "timings": {"started": "2020-01-01T00:00:00+00:00"},
            "warnings": [],
            "generation": self._work.generation,
            "fingerprint": {},
        }
        announce(self._work, self.record)

    def write_window(self, window: int) -> None:
        """One part of the online tracks."""
        (self._work.folder / ONLINE).write_table(
            part_name(window), self._tracks(window * WINDOW, (window + 1) * WINDOW)
        )

    def finish(self, seconds: float, **given: pa.Table) -> None:
        """Tables other than the tracks are empty unless `given`."""
        starts = np.arange(0, seconds, STRETCH)
        self._work.stage(["tracks"], ((self._tracks(start, min(start + STRETCH, seconds)),) for start in starts))
        others = tables.empty_tables(self._match) | given
        self._work.stage(TABLES[1:], [tuple(others[name] for name in TABLES[1:])])
        summary = {"start": 0, "end": seconds, "ids": len(ROLES), "people": len(ROLES), "teams": {}}
        publish(self._work, self.record | {"status": "complete", "published": True, "summary": summary})

    def _tracks(self, start: float, end: float) -> pa.Table:
        rate = self._match.rate
        ticks = np.arange(math.ceil(start * rate), math.ceil(end * rate))
        places = np.array([self._play.people(tick / rate) for tick in [*ticks, ticks[-1] + 1]])
        rows = records(
            tables.TRACK_ROW,
            frame=ticks.repeat(len(ROLES)),
            position=places[:-1].reshape(-1, 2),
            speed=np.linalg.norm(np.diff(places, axis=0), axis=2).ravel() * rate,
            observed=True,
            number=UNREAD,
            id=np.tile(np.arange(len(ROLES)) + 1, len(ticks)),
            team=np.tile([("a", "b", "").index(team) for team in TEAMS], len(ticks)),
            role=np.tile([tables.ROLES.index(role) for role in ROLES], len(ticks)),
        )
        return tables.tracks_table(rows, self._match)
