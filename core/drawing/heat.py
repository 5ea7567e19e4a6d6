"""Heat maps: who spent how long in each square metre, and the glow that shows it."""

from dataclasses import dataclass

import cv2
import numpy as np

from ..analysis.directions import directions_of, lean_of
from ..match.spec import Pitch
from ..pitch.markings import RUN_OFF, half_size
from ..records import records
from ..store.marks import WHO
from .who import Who

BORDER = RUN_OFF + 1.5  # Metres of picture around the lines, in every view from above.
CELL, BLUR = 1.0, 1.9
VISIT = np.dtype([*WHO, ("period", "i1"), ("cell", "u2"), ("ticks", "f4")], align=True)
LEVELS = 48
# From cold to hot: where on the scale, then blue, green, red and opacity.
RAMP = np.array(
    [
        (0.08, 190, 140, 20, 0),
        (0.3, 170, 195, 30, 0.5),
        (0.5, 80, 225, 170, 0.78),
        (0.66, 50, 215, 255, 0.9),
        (0.83, 35, 130, 255, 0.94),
        (1.0, 45, 35, 230, 0.96),
    ]
)


@dataclass(frozen=True)
class Stay:
    """What heat maps need of a stretch."""

    visits: np.ndarray
    lean: np.ndarray  # See `directions.lean_of`.

    @staticmethod
    def of(marks: np.ndarray, pitch: Pitch) -> "Stay":
        return Stay(_visits_of(marks, pitch), lean_of(marks))

    @property
    def nbytes(self) -> int:
        return self.visits.nbytes + self.lean.nbytes

    def summed(self) -> "Stay":
        """The same heat in one row for each person, period and cell: a tenth of the size."""
        visits = self.visits.compress(self.visits["ticks"] > 0)
        person = ((visits["id"].astype(int) * 4 + visits["team"]) * 4 + visits["role"]) * 256 + visits["period"]
        keys, ticks = np.unique(person << 16 | visits["cell"], return_counts=True)
        who = {"id": keys >> 28, "team": keys >> 26 & 3, "role": keys >> 24 & 3, "period": keys >> 16 & 0xFF}
        return Stay(records(VISIT, **who, cell=keys & 0xFFFF, ticks=ticks), self.lean)


def heat_of(stays: list[Stay], who: Who, pitch: Pitch, facing: int | None = None) -> np.ndarray:
    """Ticks spent in each cell, with the far touchline at the top.

    Periods are turned so that the teams always attack as in the period `facing`, by default the last one.
    """
    # Joined first: in a server, each NumPy call may have to wait for the interpreter's lock.
    visits, cells = np.frombuffer(b"".join(each.visits.view(np.uint8).data for each in stays), VISIT), _cells(pitch)
    directions = directions_of(each.lean for each in stays)[:, 0]
    turned = directions != directions[facing or visits["period"].max(initial=1)]
    bins = (turned * cells.prod()).take(visits["period"]) + visits["cell"]
    heat = np.bincount(bins, visits["ticks"] * who.counts(visits), 2 * cells.prod()).astype(float).reshape(2, -1)
    return (heat[0] + heat[1, ::-1]).reshape(cells[::-1])


def levels_of(heat: np.ndarray, size: tuple[int, int]) -> np.ndarray:
    """For each pixel of that width and height, its row of `GLOW`."""
    smooth = cv2.GaussianBlur(heat.astype(np.float32), (0, 0), BLUR / CELL)
    # The root keeps a goalkeeper's one spot from washing out everyone else.
    shares = np.sqrt(smooth / max(smooth.max(), 1e-9))
    return cv2.convertScaleAbs(cv2.resize(shares, size, interpolation=cv2.INTER_CUBIC), alpha=LEVELS - 1)


def _visits_of(marks: np.ndarray, pitch: Pitch) -> np.ndarray:
    """One for each mark. Those outside the periods or the picture count for nothing."""
    (length, width), (columns, rows) = (2 * (half_size(pitch) + BORDER)).tolist(), _cells(pitch).tolist()
    x, y = marks["position"].T
    across, down = (0.5 + x / length) * columns, (0.5 - y / width) * rows
    counts = (marks["period"] > 0) & (across >= 0) & (across < columns) & (down >= 0) & (down < rows)
    return records(VISIT, marks, cell=np.where(counts, np.floor(down) * columns + np.floor(across), 0), ticks=counts)


def _cells(pitch: Pitch) -> np.ndarray:
    return np.round(2 * (half_size(pitch) + BORDER) / CELL).astype(int)


def _palette() -> np.ndarray:
    """A column of premultiplied pixels, with room above the hottest level for what interpolation overshoots."""
    *colour, opacity = (np.interp(np.arange(64) / (LEVELS - 1), RAMP[:, 0], column) for column in RAMP.T[1:])
    pixels = np.column_stack([*colour, np.full(64, 255)]) * opacity[:, None]
    return pixels.round().astype(np.uint8)[:, None]


GLOW = _palette()
