"""What the lags between two files show of their clocks: a steady rate, or a jump."""

import numpy as np
from scipy.ndimage import median_filter

from ..match.spec import MOST_DRIFT
from .timetable import OUTLIER, Link

SHORTEST_JUMP = 0.2  # Seconds. Two calibrations that disagree can account for less.
SHORTEST_HEARD_JUMP = 1.0  # Sound that comes from one end of a ground and then the other can account for less.


def are_in_line(links: list[Link], within: float) -> bool:
    """Any two lie on some line, so two must have the same lag."""
    if len({link.far for link in links}) > 1:
        return False
    times, lags = _lags(links)
    return _fit(lags, *[times] * (len(links) > 2))[0] < within


def short_jump(links: list[Link]) -> float:
    """The seconds by which one file's lag steps, where neither drift nor one wrong link explains that; otherwise 0."""
    if len(links) < 4 or len({link.far for link in links}) > 1:
        return 0.0
    times, lags = _lags(sorted(links))
    straight = min(_fit(np.delete(lags, n), np.delete(times, n))[0] for n in range(len(links)))
    stepped, jump = min(_fit(lags, times, times > last) for last in times[1:-2])
    least = max(SHORTEST_JUMP, OUTLIER * float(np.median([link.error for link in links])))
    return abs(jump) if abs(jump) > least and straight > max(3 * stepped, least / 4) else 0.0


def heard_jump(links: list[Link]) -> float:
    """As `short_jump`, for sound. That is seldom matched wrongly, so one link at an end is enough to show a jump."""
    step = max((_largest_step([each for each in links if each.far == link.far]) for link in links), default=0.0)
    return step if step > SHORTEST_HEARD_JUMP else 0.0


def _largest_step(links: list[Link]) -> float:
    """Between neighbours, beyond their usual drift. A lag that leaves and comes back is a sound that was repeated."""
    if len(links) < 2:
        return 0.0
    times, lags = _lags(sorted(links))
    steps, gaps = np.diff(median_filter(lags, 3, mode="nearest")), np.diff(times).clip(1.0)
    usual = sorted(steps / gaps, key=abs)[(len(steps) - 1) // 2]
    return float(np.abs(steps - np.clip(usual, -MOST_DRIFT, MOST_DRIFT) * gaps).max())


def _lags(links: list[Link]) -> np.ndarray:
    return np.array([(link.near_time, link.far_time - link.near_time) for link in links]).T


def _fit(lags: np.ndarray, *terms: np.ndarray) -> tuple[float, float]:
    """The range of what a constant and these terms leave unexplained, and the last term's factor."""
    design = np.column_stack([np.ones(len(lags)), *terms])
    factors = np.linalg.lstsq(design, lags)[0]
    return float(np.ptp(lags - design @ factors)), float(factors[-1])
