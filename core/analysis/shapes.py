"""How each team stands, once a second."""

import numpy as np

from ..match.spec import Pitch
from ..pitch.markings import distance_outside
from ..records import records
from ..store.marks import in_teams
from ..store.tables import PLAYER
from .strides import ticks_a_second

# Of the outfield players. `low` and `high` are the corners of the box around them; `pace` is their mean speed.
SHAPE = np.dtype(
    [
        ("frame", "i4"),
        ("period", "i1"),
        ("team", "i1"),
        ("players", "i2"),
        ("low", "f4", 2),
        ("high", "f4", 2),
        ("centre", "f4", 2),
        ("pace", "f4"),
    ],
    align=True,
)
THROW_IN = 1.0  # Metres outside the lines. Those further out are warming up.


def shapes_of(marks: np.ndarray, pitch: Pitch, rate: float) -> np.ndarray:
    marks = in_teams(marks.compress(marks["frame"] % ticks_a_second(rate) == 0))
    marks = marks[(marks["role"] == PLAYER) & (distance_outside(pitch, marks["position"]) < THROW_IN)]
    marks = marks[np.lexsort([marks["team"], marks["frame"]])]
    _, starts, players = np.unique(marks["frame"] * 2 + marks["team"], return_index=True, return_counts=True)
    return records(
        SHAPE,
        marks[starts],
        players=players,
        low=np.minimum.reduceat(marks["position"], starts),
        high=np.maximum.reduceat(marks["position"], starts),
        centre=np.add.reduceat(marks["position"], starts) / players[:, None],
        pace=np.add.reduceat(np.nan_to_num(marks["speed"]), starts) / players,
    )
