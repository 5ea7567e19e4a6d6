"""Tracks in the compact form in which they are analysed, drawn and kept in memory."""

from bisect import bisect_left

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from ..numbers import UNREAD
from ..records import records
from ..teams.model import TEAM_KEYS
from .tables import GOALKEEPER, PLAYER, ROLES

TEAMS = (*TEAM_KEYS, None)
NO_TEAM = TEAMS.index(None)
WHO = [("id", "i4"), ("team", "i1"), ("role", "i1")]
# `team` and `role` index `TEAMS` and `ROLES`; `period` is 0 outside the periods.
MARK = np.dtype(
    [
        ("frame", "i4"),
        ("position", "f4", 2),
        ("speed", "f4"),
        *WHO,
        ("number", "i2"),
        ("period", "i1"),
        ("observed", "?"),
    ]
)


def marks_of(tracks: pa.Table) -> np.ndarray:
    """In order of `frame`."""
    marks = records(
        MARK,
        **{name: tracks[name].to_numpy() for name in ("frame", "id", "speed", "observed")},
        position=np.column_stack([tracks["x"].to_numpy(), tracks["y"].to_numpy()]),
        team=pc.index_in(tracks["team"], pa.array(TEAMS)).fill_null(NO_TEAM).to_numpy(),
        role=pc.index_in(tracks["role"], pa.array(ROLES)).fill_null(PLAYER).to_numpy(),
        number=tracks["number"].fill_null(UNREAD).to_numpy(),
        period=tracks["period"].fill_null(0).to_numpy(),
    )
    return marks if (np.diff(marks["frame"]) >= 0).all() else marks[np.argsort(marks["frame"], kind="stable")]


def in_teams(marks: np.ndarray) -> np.ndarray:
    """The players of both teams, goalkeepers among them."""
    return marks.compress((marks["role"] <= GOALKEEPER) & (marks["team"] != NO_TEAM))


def places_of(rows: np.ndarray) -> np.ndarray:
    """Positions as complex numbers, on which distances and turns are one operation."""
    return rows["position"][:, 0] + 1j * rows["position"][:, 1].astype(float)


def between(marks: np.ndarray, first: int, end: int) -> np.ndarray:
    """The ticks from `first` up to `end`. NumPy's own search would copy the whole column first."""
    frames = marks["frame"]
    return marks[bisect_left(frames, first) : bisect_left(frames, end)]
