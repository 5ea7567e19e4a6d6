"""What the network's output means.

Each 4 x 4 pixel cell holds a logit for a person's centre and one for the ball's, the offset from the
cell to that centre, and the logarithm of the box's size.
"""

import numpy as np

from ..boxes import DETECTION
from ..records import records

CELL = 4
CHANNELS = 6
OFFSET_UNIT = 8.0
SIZE_UNIT = (16.0, 32.0)
SIDE_MULTIPLE = 16
MIN_SCORE = 0.25
# What only a high logit exceeds. Comparing whole rows is several times faster than slicing the logits out.
_LEAST = np.repeat(np.array([np.log(MIN_SCORE / (1 - MIN_SCORE)), np.inf], np.float32), [8, 4 * CHANNELS - 8])
_STEPS = np.arange(-1, 2)


def decode(output: np.ndarray) -> np.ndarray:
    """The peaks of one output (rows, columns, 4 x CHANNELS) as `DETECTION` records."""
    rows, columns, _ = output.shape
    cells = output.reshape(rows, columns, CHANNELS, 2, 2)
    high = np.flatnonzero(output.reshape(-1, columns * 4 * CHANNELS) > np.tile(_LEAST, columns))
    row, column, kind, down, right = np.unravel_index(high, cells.shape)
    y, x = 2 * row + down, 2 * column + right
    around_y = np.clip(y + _STEPS[:, None, None], 0, 2 * rows - 1)
    around_x = np.clip(x + _STEPS[:, None], 0, 2 * columns - 1)
    around = cells[around_y // 2, around_x // 2, kind, around_y % 2, around_x % 2]
    peak = around[1, 1] >= around.max(axis=(0, 1))
    shape = cells[row[peak], column[peak], 2:, down[peak], right[peak]]
    centre = (np.column_stack([x[peak], y[peak]]) + 0.5) * CELL + shape[:, :2] * OFFSET_UNIT
    size = np.exp(shape[:, 2:]) * SIZE_UNIT
    score = 1 / (1 + np.exp(-around[1, 1, peak]))
    return records(DETECTION, box=np.hstack([centre - size / 2, size]), score=score, kind=kind[peak])
