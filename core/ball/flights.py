"""Bringing the ball down to the point beneath it.

A camera places a high ball far beyond where it is. So the path is cut into straight stretches from one touch of the
ground to the next, each either rolled or flown, in the way that best explains what was seen.
"""

from collections.abc import Callable

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view
from scipy.ndimage import binary_opening

from ..match.spec import Pitch
from ..pitch.markings import RUN_OFF, distance_outside

GRAVITY, DRAG = 9.81, 0.028  # Drag is the share of its speed that the ball loses in a metre.
LONGEST_FLIGHT = 4.0
LONGEST_ROLL, HELD_FOR = 10, 12  # In sightings.
LOWEST_LIFT = 0.7  # Metres. A ball that seems lower on someone is taken to be at their feet.
# Metres by which a sighting may stray: across, in height, and more for each metre of height, for spin and wind.
STRAY, HEIGHT_STRAY, DRAG_STRAY = 0.35, 0.12, 0.15
END_STRAY, HIGHEST_END = 0.7, 3.0  # Metres of height.
CACHED_ROWS = 1024
TURN_COST, FLIGHT_COST, BREAK_COST, DROP_COST, WORST_MISFIT = 3.0, 1.0, 8.0, 2.5, 4.0
FAST = 18.0, 26.0  # Metres a second, beyond which a roll and a flight are doubted more and more.


def ground(sightings: np.ndarray, pitch: Pitch) -> np.ndarray:
    """The sightings that fit, about ten a second, with those in flight moved to the point beneath the ball."""
    seen = _thinned(sightings)
    seen["lift"] *= seen["lift"] > LOWEST_LIFT
    # One that stays on someone's body is in their hands.
    held = binary_opening(seen["lift"] > 0, np.ones(HELD_FOR))
    seen["position"][held] -= seen["lift"][held, None] * seen["lean"][held]
    seen["lift"][held] = 0
    columns = np.vstack([seen["time"], seen["position"].T, seen["lean"].T, seen["lift"]]).astype(np.float32)
    costs, flown = _stretch_costs(columns)
    beyond = np.maximum(distance_outside(pitch, seen["position"]) - RUN_OFF, 0)
    kept = np.zeros(len(seen), bool)
    for first, last in _best_stretches(costs, TURN_COST + 0.5 * beyond):
        inside, is_flown = slice(first, last + 1), flown[last, last - first - 1]
        times, places, leans = columns[0, inside], columns[1:3, inside], columns[3:5, inside]
        lifts = _fit(columns[:, None, inside], 1)[1][0] if is_flown else 0
        ends = places[:, [0, -1]] - lifts * leans[:, [0, -1]]
        shares, run = (times - times[0]) / max(times[-1] - times[0], 1e-3), ends[:, 1] - ends[:, 0]
        line = ends[:, 0] + np.outer(_progress(shares, np.hypot(*run)) if is_flown else shares, run)
        # What is far off a roll was not the ball.
        moved = is_flown | (np.linalg.norm(places.T - line, axis=1) > 6 * STRAY)
        seen["position"][inside][moved], kept[inside] = line[moved], True
    return seen[kept]


def _progress(shares: np.ndarray, metres: np.ndarray) -> np.ndarray:
    """The share of a flight's length that is covered in each share of its time, as the air slows the ball."""
    slowing = DRAG * np.clip(metres, 1, 60)
    return np.log1p(shares * np.expm1(slowing)) / slowing


def _thinned(sightings: np.ndarray) -> np.ndarray:
    order = np.argsort(-sightings["score"], kind="stable")
    return sightings[order[np.unique(np.round(sightings["time"][order] * 10), return_index=True)[1]]]


def _stretch_costs(columns: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """For each last sighting and each length from 1: the cost of that stretch, and whether it is flown."""
    most, count = round(10 * LONGEST_FLIGHT), columns.shape[1]
    costs = np.full((2, count, most), np.inf, np.float32)
    for flown, longest in enumerate((LONGEST_ROLL, most)):
        for length in range(1, min(longest + 1, count)):
            stretches = sliding_window_view(columns, length + 1, axis=1)
            rows = np.flatnonzero(stretches[0, :, -1] - stretches[0, :, 0] <= LONGEST_FLIGHT)
            for part in np.split(rows, range(CACHED_ROWS, len(rows), CACHED_ROWS)):
                costs[flown, length + part, length - 1] = _fit(stretches[:, part], flown)[0]
    return costs.min(axis=0), costs[1] < costs[0]


def _fit(stretches: np.ndarray, flown: int) -> tuple[np.ndarray, np.ndarray]:
    """Each stretch's cost, and the ball's height at its two ends. A flight may start or end on someone's head."""
    time, place, lean, lifts = stretches[0], stretches[1:3], stretches[3:5], flown * stretches[5][:, [0, -1]]
    seconds, elapsed = np.maximum(time[:, -1:] - time[:, :1], 1e-3), time - time[:, :1]
    shares, arc = elapsed / seconds, flown * GRAVITY / 2 * elapsed * (seconds - elapsed)
    gone = _progress(shares, np.hypot(*(place[..., -1:] - place[..., :1]))) if flown else shares
    # How each sighting moves for each metre of height at the first end, and at the last.
    pulls = [(1 - shares) * lean - (1 - gone) * lean[..., :1], shares * lean - gone * lean[..., -1:]]
    offsets = place - place[..., :1] - gone * (place[..., -1:] - place[..., :1]) - arc * lean
    offsets -= lifts[:, :1] * pulls[0] + lifts[:, 1:] * pulls[1]
    whiten, raised = _whitener(lean, arc), np.zeros_like(lifts)
    offsets = whiten(offsets)
    if flown:
        pulls = [whiten(pull) for pull in pulls]
        raised = _end_heights(offsets, pulls).clip(-lifts, HIGHEST_END)
        offsets -= raised[:, :1] * pulls[0] + raised[:, 1:] * pulls[1]
    ends = place[..., [0, -1]] - (lifts + raised) * lean[..., [0, -1]]
    speeds = np.maximum(np.hypot(*np.diff(ends)) - 2 * STRAY, 0) / seconds
    haste = (np.maximum(speeds - FAST[flown], 0) / 6) ** 2 * np.maximum(10 * seconds, 1) ** 0.5
    misfits = np.minimum((offsets**2).sum(axis=0) / 2, WORST_MISFIT).sum(axis=1)
    return misfits + haste[:, 0] + flown * FLIGHT_COST + (raised**2).sum(axis=1) / END_STRAY**2 / 2, lifts + raised


def _whitener(lean: np.ndarray, heights: np.ndarray) -> Callable[[np.ndarray], np.ndarray]:
    """Turns offsets into standard deviations, along the line of sight and across it."""
    reach = np.hypot(*lean) + 1e-6
    across = STRAY + DRAG_STRAY * heights
    along = np.hypot(across, reach * (HEIGHT_STRAY + DRAG_STRAY * heights))
    first, second = lean / (reach * along), lean / (reach * across)
    return lambda step: np.stack([step[0] * first[0] + step[1] * first[1], step[1] * second[0] - step[0] * second[1]])


def _end_heights(offsets: np.ndarray, pulls: list[np.ndarray]) -> np.ndarray:
    """The touches themselves often go unseen, so the first and last sightings may be in the air."""
    terms = np.stack(pulls).transpose(2, 0, 1, 3).reshape(offsets.shape[1], 2, 2 * offsets.shape[2])
    normal = terms @ terms.mT + np.eye(2, dtype=np.float32) / END_STRAY**2
    return np.linalg.solve(normal, terms @ np.hstack([*offsets])[..., None])[..., 0]


def _best_stretches(costs: np.ndarray, turn_costs: np.ndarray) -> list[tuple[int, int]]:
    """First and last rows. Sightings that no stretch covers are dropped."""
    count, most = costs.shape
    touched = np.full(most + count, np.inf)  # The least cost so far, with a stretch ending at each sighting,
    lengths, resumes = np.zeros(count, int), np.zeros(count + 1, int)
    adrift, since = 0.0, -1  # and with none under way, the last having ended at `since`.
    for row in range(count):
        options = touched[row : row + most][::-1] + costs[row]
        shortest = options.argmin()
        lengths[row], resumes[row] = (shortest + 1) * (options[shortest] < adrift), since
        touched[most + row] = total = min(options[shortest], adrift) + turn_costs[row]
        adrift, since = min((adrift + DROP_COST, since), (total + BREAK_COST * (row < count - 1), row))
    stretches, row = [], since
    while row >= 0:
        stretches += [(row - lengths[row], row)] * bool(lengths[row])
        row = row - lengths[row] if lengths[row] else resumes[row]
    return stretches
