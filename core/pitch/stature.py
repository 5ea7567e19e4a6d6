"""How tall boxes are against the height that the calibration expects where they stand."""

import numpy as np

USUAL_MISFIT = 0.15  # People differ by this much, and bend as they run.
SURE_SCORE = 0.6


def statures(people: np.ndarray, expected: np.ndarray) -> np.ndarray:
    """1 for the usual person among these: children are shorter, and few points fix the vertical poorly."""
    ratios = people["box"][:, 3] / expected
    sure = ratios[(people["score"] >= SURE_SCORE) & np.isfinite(ratios)]
    return ratios / (np.median(sure) if len(sure) >= 5 else 1)
