"""Results that hold the simulator's truth, written without tracking, for exercising what reads results."""

import math
from collections.abc import Callable
from pathlib import Path
from typing import Any

import numpy as np
import pyarrow as pa

from ...core.analysis.staging import stage_events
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
from .play import Play

STRETCH = 60.0


class TrueResult:
    """Running until `finish`. Person n of the play has id n + 1, and each camera sees the whole pitch.

    `change` may alter each stretch of `TRACK_ROW` rows, as a tracker's faults or a change of ends would.
    """

    def __init__(
        self,
        path: Path,
        match: Match,
        play: Play | None = None,
        ball: bool = False,
        change: Callable[[np.ndarray], np.ndarray] = lambda rows: rows,
    ) -> None:
        self._match, self._play, self._has_ball, self._change = match, play or Play(match.pitch), ball, change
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
        stage_events(self._work, self._match)
        people = len(self._play.roles)
        summary = {"start": 0, "end": seconds, "ids": people, "people": people, "teams": {}}
        publish(self._work, self.record | {"status": "complete", "published": True, "summary": summary})

    def rows(self, ticks: np.ndarray) -> np.ndarray:
        play, rate = self._play, self._match.rate
        times = np.append(ticks, ticks[-1] + 1) / rate
        places = np.array([play.people(time) for time in times])
        ids, teams, roles = list(range(1, len(play.roles) + 1)), play.teams, play.roles
        if self._has_ball:
            places = np.hstack([places, [[play.ball(time)] for time in times]])
            ids, teams, roles = [*ids, tables.BALL_ID], [*teams, ""], [*roles, "ball"]
        return records(
            tables.TRACK_ROW,
            frame=ticks.repeat(len(ids)),
            position=places[:-1].reshape(-1, 2),
            speed=np.linalg.norm(np.diff(places, axis=0), axis=2).ravel() * rate,
            observed=True,
            number=UNREAD,
            id=np.tile(ids, len(ticks)),
            team=np.tile([("a", "b", "").index(team) for team in teams], len(ticks)),
            role=np.tile([tables.ROLES.index(role) for role in roles], len(ticks)),
        )

    def _tracks(self, start: float, end: float) -> pa.Table:
        ticks = np.arange(math.ceil(start * self._match.rate), math.ceil(end * self._match.rate))
        return tables.tracks_table(self._change(self.rows(ticks)), self._match)
