"""The public tables: their columns, and how rows of records become them."""

from typing import Any

import numpy as np
import pyarrow as pa

from ..match.spec import Match
from ..match.timeline import period_at
from ..numbers import UNREAD
from ..records import to_arrow
from ..teams.model import NEITHER, TEAM_KEYS
from .layout import TABLES

PLAYER, GOALKEEPER, REFEREE, BALL = range(4)
ROLES = ("player", "goalkeeper", "referee", "ball")
BALL_ID = 0
OBSERVED_WITHIN = 0.15  # Seconds since its last sighting for which an online row counts as observed.
THE_BALL: dict[str, Any] = {"id": BALL_ID, "team": NEITHER, "role": BALL, "number": UNREAD}
_LABELS = [("id", "i8"), ("team", "i1"), ("role", "i1")]
TRACK_ROW = np.dtype(
    [("frame", "i8"), ("position", "f8", 2), ("speed", "f8"), ("observed", "?"), ("number", "i2"), *_LABELS], align=True
)
BOX_ROW = np.dtype(
    [("camera", "i2"), ("frame", "i8"), ("time", "f8"), ("box", "f4", 4), ("score", "f4"), *_LABELS], align=True
)
SECOND_ROW = np.dtype([("time", "f8"), ("label", "U5"), ("level", "f4")])
SCORED = np.dtype([("start", "f8"), ("end", "f8"), ("score", "f4")])
SHOT_ROW = np.dtype(
    [("start", "f8"), ("end", "f8"), ("shot_class", "U12"), ("slow_motion", "?"), ("replay", "?"), ("score", "f4")]
)


def empty_tables(match: Match) -> dict[str, pa.Table]:
    cameras = tracks_table(np.zeros(0, TRACK_ROW), match), boxes_table(np.zeros(0, BOX_ROW), match)
    broadcast = broadcast_tables(np.zeros(0, SECOND_ROW), np.zeros(0, SHOT_ROW), {})
    return dict(zip(TABLES, cameras + broadcast, strict=True))


def broadcast_tables(seconds: np.ndarray, shots: np.ndarray, events: dict[str, np.ndarray]) -> tuple[pa.Table, ...]:
    """`events` holds the `SCORED` rows of each kind."""
    rows = np.concatenate([np.zeros(0, SCORED), *events.values()])
    columns = {
        "start": rows["start"],
        "end": rows["end"],
        "kind": pa.array([kind for kind, own in events.items() for _ in own], pa.string()),
        "score": rows["score"],
        "team": pa.nulls(len(rows), pa.string()),
        "id": pa.nulls(len(rows), pa.int64()),
    }
    return to_arrow(seconds), to_arrow(shots), pa.table(columns).sort_by("start")


def tracks_table(rows: np.ndarray, match: Match) -> pa.Table:
    times = rows["frame"] / match.rate
    periods = period_at(match, times)
    return pa.table(
        {
            "time": times,
            "frame": rows["frame"],
            "period": pa.array(periods, mask=periods == 0),
            **_labels(rows),
            "number": pa.array(rows["number"], mask=rows["number"] == UNREAD),
            "x": rows["position"][:, 0].astype(np.float32),
            "y": rows["position"][:, 1].astype(np.float32),
            "speed": rows["speed"].astype(np.float32),
            "observed": rows["observed"],
        }
    )


def boxes_table(rows: np.ndarray, match: Match) -> pa.Table:
    return pa.table(
        {
            "camera": pa.array([camera.name for camera in match.cameras], pa.string()).take(rows["camera"]),
            "frame": rows["frame"],
            "time": rows["time"],
            **dict(zip(("left", "top", "width", "height"), rows["box"].T, strict=True)),
            "score": rows["score"],
            **_labels(rows),
        }
    )


def _labels(rows: np.ndarray) -> dict[str, pa.Array]:
    return {
        "id": pa.array(rows["id"]),
        "role": pa.array(ROLES).take(rows["role"]),
        "team": pa.array([*TEAM_KEYS, None]).take(rows["team"]),
    }
