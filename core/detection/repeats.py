"""One box for each object, out of what the regions found."""

import numpy as np

from ..boxes import BALL, areas, feet, intersections, iou
from ..pitch.stature import USUAL_MISFIT, statures
from .heights import Heights

BEST_HEIGHT = 44
SAME_PERSON_IOU = 0.5
MOST_ANSWERS = 1000  # The cost is quadratic, and snow passes for thousands of balls.


def without_repeats(found: np.ndarray, heights: Heights | None) -> np.ndarray:
    """Keep the answer from the scale that suits it best, and whose height suits its place."""
    if len(found) < 2:
        return found
    if len(found) > MOST_ANSWERS:
        found = found[np.lexsort((-found["score"], found["kind"] == BALL))[:MOST_ANSWERS]]
    boxes, shrinks, is_ball = found["box"], found["shrink"], found["kind"] == BALL
    stature = np.ones(len(found))
    if heights:
        expected = heights.by_feet(feet(boxes))
        stature[~is_ball] = np.nan_to_num(statures(found[~is_ball], expected[~is_ball]), nan=1)
    misfit = np.maximum(np.abs(stature - 1) - USUAL_MISFIT / 2, 0)
    off_scale = np.abs(np.log2(boxes[:, 3] * np.where(is_ball, 5, 1) / shrinks / BEST_HEIGHT))
    merit = found["score"] - 0.25 * np.maximum(off_scale - 0.4, 0) - 1.5 * misfit
    repeats = iou(boxes, boxes) > np.where(is_ball, 0.1, SAME_PERSON_IOU)
    # A finer scale may take part of a large person for a small one, and any scale may split someone in two.
    covered = intersections(boxes, boxes) / areas(boxes)
    repeats |= (shrinks[:, None] != shrinks) & (covered > 0.8)
    repeats |= (stature < 1 - USUAL_MISFIT) & (covered > 0.5)
    repeats &= is_ball[:, None] == is_ball
    kept, dropped = [], np.zeros(len(found), bool)
    for index in np.argsort(-merit):
        if not dropped[index]:
            kept.append(index)
            dropped |= repeats[index]
    return found[kept]
