"""Figures for each person and team, over a range of time or each period of it."""

from collections.abc import Mapping
from typing import Any, NamedTuple

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from ..match.timeline import Span
from ..numbers import UNREAD
from ..records import groups
from ..store.marks import NO_TEAM, TEAMS, in_teams
from ..store.pieces import ticks_of
from ..store.tables import GOALKEEPER, ROLES
from ..teams.model import TEAM_KEYS
from .analysis import Analysis
from .directions import side_names
from .strides import ZONES, ticks_a_second

_FLOAT, _COUNT, _TEXT = pa.float64(), pa.int64(), pa.string()
_RUNNING = {
    **dict.fromkeys(("seconds", "observed", "distance_m", "top_speed"), _FLOAT),
    "sprints": _COUNT,
    **dict.fromkeys((*(f"{zone}_m" for zone in ZONES), "x", "y"), _FLOAT),
}
# Each column that counts events, and their kind.
_KINDS = {
    "passes": "pass",
    "passes_completed": "completed",
    "shots": "shot",
    "goals": "goal",
    "offside_candidates": "offside_candidate",
}
_ON_THE_BALL = dict.fromkeys(_KINDS, _COUNT)
PEOPLE = pa.schema(
    {"period": _COUNT, "id": _COUNT, "name": _TEXT, "role": _TEXT, "team": _TEXT, "number": _COUNT}
    | {**_RUNNING, "coverage": _FLOAT, **_ON_THE_BALL}
)
SIDES = pa.schema(
    {"period": _COUNT, "team": _TEXT, "name": _TEXT, "attacks": _TEXT, "ids": _COUNT, **_RUNNING}
    | dict.fromkeys(("width_m", "depth_m", "line_m", "possession", "possession_s"), _FLOAT)
    | _ON_THE_BALL
)
WHOLE_TEAM = 0.75  # The share of its usual players that must be tracked for a team's shape to count.

Row = dict[str, Any]


class Stats(NamedTuple):
    people: pa.Table
    teams: pa.Table


def stats_of(
    analysis: Analysis, events: pa.Table | None, names: Mapping[int, str], span: Span, by_period: bool = False
) -> Stats:
    """With no `events`, their counts are null."""
    parts = {number: _part_of(own, span, analysis.match.rate) for number, own in analysis.periods.items()}
    parts = {number: part for number, part in parts.items() if part.start < part.end}
    chosen = [(number, {number: part}) for number, part in parts.items()] if by_period else [(None, parts)]
    sheets = [_Sheet(analysis, events, period, own) for period, own in chosen]
    return Stats(
        pa.Table.from_pylist([row for sheet in sheets for row in sheet.people(names)], PEOPLE),
        pa.Table.from_pylist([sheet.team(team) for sheet in sheets for team in range(2)], SIDES),
    )


def _part_of(period: Span, span: Span, rate: float) -> Span:
    """Strides last a second, so an edge within the period moves to the nearest of theirs."""
    second = ticks_a_second(rate) / rate
    edges = (round(edge / second) * second if period.start < edge < period.end else edge for edge in span)
    return Span(*edges).cut_to(period)


class _Sheet:
    """The figures over some `parts` of periods."""

    def __init__(self, analysis: Analysis, events: pa.Table | None, period: int | None, parts: dict[int, Span]) -> None:
        self._analysis, self._period, self._parts = analysis, period, parts
        self._rate, self._match = analysis.match.rate, analysis.match
        self._span = Span(
            min((p.start for p in parts.values()), default=0), max((p.end for p in parts.values()), default=0)
        )
        self._strides, self._shapes = self._within(analysis.digest.strides), self._within(analysis.digest.shapes)
        begun = (pc.field("start") >= self._span.start) & (pc.field("start") < self._span.end)
        self._events = None if events is None or not analysis.has_play else events.filter(begun)

    def people(self, names: Mapping[int, str]) -> list[Row]:
        played, counts = sum(part.end - part.start for part in self._parts.values()), self._counts("id")
        return [
            {"period": self._period, "id": person, "name": names.get(person), **_labels(own[-1]), **self._running(own)}
            | {"coverage": round(min(own["seen"].sum() / self._rate / played, 1), 3)}
            | self._counted(counts, person)
            for person, own in ((person, self._strides.take(rows)) for person, rows in groups(self._strides["id"]))
        ]

    def team(self, team: int) -> Row:
        key, own = TEAM_KEYS[team], in_teams(self._strides[self._strides["team"] == team])
        sides = set(side_names(self._analysis.directions[list(self._parts), team]))
        return (
            {"period": self._period, "team": key, "name": getattr(self._match.teams, key).name}
            | {"attacks": sides.pop() if len(sides) == 1 and len(own) else None, "ids": len(np.unique(own["id"]))}
            | self._running(own)
            | self._shape(self._shapes[self._shapes["team"] == team])
            | self._possession(key)
            | self._counted(self._counts("team"), key)
        )

    def _within(self, rows: np.ndarray) -> np.ndarray:
        ticks = ticks_of(self._span, self._rate)
        return rows.compress((rows["frame"] >= ticks.start) & (rows["frame"] < ticks.stop) & (rows["period"] > 0))

    def _turns(self, rows: np.ndarray) -> np.ndarray:
        return self._analysis.directions[rows["period"], rows["team"]]

    def _own_turns(self, strides: np.ndarray) -> np.ndarray:
        """A player with no team changes ends too, and is turned back to the side of the first period."""
        ends = self._analysis.directions[:, 0]
        is_stray = (strides["team"] == NO_TEAM) & (strides["role"] <= GOALKEEPER)
        return np.where(is_stray, (ends * ends[1])[strides["period"]], self._turns(strides))

    def _running(self, strides: np.ndarray) -> Row:
        metres, ticks = strides["metres"].sum(axis=0, dtype=float), int(strides["ticks"].sum())
        row = {"seconds": round(ticks / self._rate, 1), "distance_m": round(metres.sum(), 1)}
        row |= {f"{zone}_m": round(each, 1) for zone, each in zip(ZONES, metres, strict=True)}
        row |= {
            "sprints": strides["sprints"].sum(),
            "top_speed": round(float(strides["top_speed"].max(initial=0)), 2) or None,
        }
        if ticks:
            x, y = ((strides["ticks"] * self._own_turns(strides)) @ strides["position"].astype(float) / ticks).round(2)
            row |= {"observed": round(strides["seen"].sum() / ticks, 3), "x": x, "y": y}
        return row

    def _shape(self, shapes: np.ndarray) -> Row:
        if not len(shapes):
            return {}
        shapes = shapes[shapes["players"] >= WHOLE_TEAM * np.median(shapes["players"])]
        depth, width = (shapes["high"] - shapes["low"]).mean(axis=0, dtype=float)
        rear = np.where(self._turns(shapes) > 0, shapes["low"][:, 0], -shapes["high"][:, 0]).mean(dtype=float)
        return {
            "width_m": round(width, 1),
            "depth_m": round(depth, 1),
            "line_m": round(rear + self._match.pitch.length / 2, 1),
        }

    def _possession(self, team: str) -> Row:
        spells = self._analysis.possession(self._span)
        seconds = spells["end"].to_numpy() - spells["start"].to_numpy()
        own = seconds[spells["team"].to_numpy() == team].sum()
        return {"possession": round(own / seconds.sum(), 3), "possession_s": round(own, 1)} if seconds.sum() else {}

    def _counts(self, column: str) -> dict[tuple[Any, str], int]:
        if self._events is None:
            return {}
        rows = self._events.group_by([column, "kind"]).aggregate([([], "count_all"), ("completed", "sum")]).to_pylist()
        completed = {(row[column], "completed"): row["completed_sum"] or 0 for row in rows if row["kind"] == "pass"}
        return {(row[column], row["kind"]): row["count_all"] for row in rows} | completed

    def _counted(self, counts: dict[tuple[Any, str], int], who: int | str) -> Row:
        return {} if self._events is None else {name: counts.get((who, kind), 0) for name, kind in _KINDS.items()}


def _labels(stride: np.void) -> Row:
    number = None if stride["number"] == UNREAD else stride["number"]
    return {"role": ROLES[stride["role"]], "team": TEAMS[stride["team"]], "number": number}
