"""Results that hold the simulator's truth, written without tracking, for exercising what reads results."""

from collections.abc import Callable
from pathlib import Path
from typing import Any

import numpy as np
import pyarrow as pa

from ...core.analysis.staging import stage_events
from ...core.match.spec import Match
from ...core.match.timeline import Span
from ...core.numbers import UNREAD
from ...core.observations import WINDOW
from ...core.pitch.markings import corners
from ...core.records import records
from ...core.store import tables
from ...core.store.fingerprint import digest
from ...core.store.folder import Folder
from ...core.store.layout import CAMERA_TABLES, FORMAT, ONLINE, TABLES, part_name
from ...core.store.pieces import spans_of, ticks_of
from ...core.store.publishing import announce, publish
from ...core.store.work import Work
from ...core.teams.model import TEAM_KEYS
from .play import Play

PIXELS_A_METRE = 17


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
        [tracks] = self._tables(self._rows(window * WINDOW, (window + 1) * WINDOW))
        (self._work.folder / ONLINE).write_table(part_name(window), tracks)

    def finish(self, seconds: float, boxed: bool = False, **given: pa.Table) -> None:
        """Tables other than the tracks are empty unless `given`. If `boxed`, the first camera looks straight down."""
        others = tables.empty_tables(self._match) | given
        self._work.stage(TABLES[1:], [tuple(others[name] for name in TABLES[1:])])
        stretches = (self._rows(*span) for span in spans_of(Span(0, seconds)))
        self._work.stage(CAMERA_TABLES[: 1 + boxed], (self._tables(rows, boxed) for rows in stretches))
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
            team=np.tile([(*TEAM_KEYS, "").index(team) for team in teams], len(ticks)),
            role=np.tile([tables.ROLES.index(role) for role in roles], len(ticks)),
        )

    def _rows(self, start: float, end: float) -> np.ndarray:
        return self._change(self.rows(np.array(ticks_of(Span(start, end), self._match.rate))))

    def _tables(self, rows: np.ndarray, boxed: bool = False) -> tuple[pa.Table, ...]:
        tracks = tables.tracks_table(rows, self._match)
        if not boxed:
            return (tracks,)
        corner = (rows["position"] * (1, -1) - 0.5) * PIXELS_A_METRE + (960, 540)
        box = np.hstack([corner, np.full(corner.shape, PIXELS_A_METRE)])
        boxes = records(tables.BOX_ROW, rows, time=rows["frame"] / self._match.rate, box=box, score=1)
        return tracks, tables.boxes_table(boxes, self._match)
