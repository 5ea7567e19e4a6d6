"""The public tables: their columns, and how rows of records become them."""

import numpy as np
import pyarrow as pa

from ..match.spec import Match
from ..match.timeline import period_at
from ..teams.model import TEAM_KEYS

PLAYER, GOALKEEPER, REFEREE = range(3)
ROLES = ("player", "goalkeeper", "referee")
_LABELS = [("id", "i8"), ("team", "i1"), ("role", "i1")]
TRACK_ROW = np.dtype([("frame", "i8"), ("position", "f8", 2), ("speed", "f8"), ("observed", "?"), *_LABELS], align=True)
BOX_ROW = np.dtype(
    [("camera", "i2"), ("frame", "i8"), ("time", "f8"), ("box", "f4", 4), ("score", "f4"), *_LABELS], align=True
)


def tracks_table(rows: np.ndarray, match: Match) -> pa.Table:
    times = rows["frame"] / match.rate
    periods = period_at(match, times)
    return pa.table(
        {
            "time": times,
            "frame": rows["frame"],
            "period": pa.array(periods, mask=periods == 0),
            **_labels(rows),
            "number": pa.nulls(len(rows), pa.int16()),
            "x": rows["position"][:, 0].astype(np.float32),
            "y": rows["position"][:, 1].astype(np.float32),
            "speed": rows["speed"].astype(np.float32),
            "observed": rows["observed"],
        }
    )


def boxes_table(rows: np.ndarray, match: Match) -> pa.Table:
    return pa.table(
        {
            "camera": pa.array([camera.name for camera in match.cameras]).take(rows["camera"]),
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
