"""Heat maps: who spent how long in each square metre, and the glow that shows it."""

from collections.abc import Iterable

import cv2
import numpy as np

from ..match.spec import Pitch
from ..pitch.markings import RUN_OFF, half_size
from ..records import records
from .marks import WHO, Who

BORDER = RUN_OFF + 1.5  # Metres of picture around the lines, in every view from above.
CELL, BLUR = 1.0, 1.9
VISIT = np.dtype([*WHO, ("cell", "u2"), ("ticks", "f4")], align=True)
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


def visits_of(marks: np.ndarray, pitch: Pitch) -> np.ndarray:
    """Play within the periods, summed by person and cell. Sums of stretches add up to that of a match."""
    half, cells = half_size(pitch) + BORDER, _cells(pitch)
    across, down = ((marks["position"] * (1, -1) + half) / (2 * half) * cells).T
    kept = np.flatnonzero((marks["period"] > 0) & (across >= 0) & (across < cells[0]) & (down >= 0) & (down < cells[1]))
    cell = down[kept].astype(int) * cells[0] + across[kept].astype(int)
    person = (marks["id"][kept].astype(int) * 4 + marks["team"][kept]) * 4 + marks["role"][kept]
    _, first, ticks = np.unique(person * cells.prod() + cell, return_index=True, return_counts=True)
    return records(VISIT, marks[kept[first]], cell=cell[first], ticks=ticks)


def heat_of(stretches: Iterable[np.ndarray], who: Who, pitch: Pitch) -> np.ndarray:
    """Ticks spent in each cell, with the far touchline at the top."""
    cells = _cells(pitch)
    heat = np.zeros(cells.prod())
    for visits in stretches:
        heat += np.bincount(visits["cell"], visits["ticks"] * who.counts(visits), len(heat))
    return heat.reshape(cells[::-1])


def levels_of(heat: np.ndarray, size: tuple[int, int]) -> np.ndarray:
    """For each pixel of that width and height, its row of `GLOW`."""
    smooth = cv2.GaussianBlur(heat.astype(np.float32), (0, 0), BLUR / CELL)
    # The root keeps a goalkeeper's one spot from washing out everyone else.
    shares = np.sqrt(smooth / max(smooth.max(), 1e-9))
    return cv2.convertScaleAbs(cv2.resize(shares, size, interpolation=cv2.INTER_CUBIC), alpha=LEVELS - 1)


def _cells(pitch: Pitch) -> np.ndarray:
    return np.round(2 * (half_size(pitch) + BORDER) / CELL).astype(int)


def _palette() -> np.ndarray:
    """A column of premultiplied pixels, with room above the hottest level for what interpolation overshoots."""
    *colour, opacity = (np.interp(np.arange(64) / (LEVELS - 1), RAMP[:, 0], column) for column in RAMP.T[1:])
    pixels = np.column_stack([*colour, np.full(64, 255)]) * opacity[:, None]
    return pixels.round().astype(np.uint8)[:, None]


GLOW = _palette()
