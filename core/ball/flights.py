"""Bringing the ball down to the point beneath it.

A camera places a high ball far beyond where it is. So the path is cut into straight stretches from one touch of the
ground to the next, each either rolled or flown, in the way that best explains what was seen.
"""

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view
from scipy.ndimage import binary_opening

from ..match.spec import Pitch
from ..pitch.markings import RUN_OFF, distance_outside

GRAVITY = 9.81
LONGEST_FLIGHT = 4.0
LONGEST_ROLL, HELD_FOR = 10, 12  # In sightings.
LOWEST_LIFT = 0.7  # Metres. A ball that seems lower on someone is taken to be at their feet.
# Metres by which a sighting may stray: across, in height, and more for each metre of height, as air slows the ball.
STRAY, HEIGHT_STRAY, DRAG_STRAY = 0.35, 0.12, 0.15
TURN_COST, FLIGHT_COST, BREAK_COST, DROP_COST, WORST_MISFIT = 3.0, 1.0, 8.0, 2.5, 4.0
FAST = 18.0, 26.0  # Metres a second, beyond which a roll and a flight are doubted more and more.


def ground(sightings: np.ndarray, pitch: Pitch) -> np.ndarray:
    """The sightings that fit, about ten a second, with those in flight moved to the point beneath the ball."""
    seen = _thinned(sightings)
    seen["lift"] *= seen["lift"] > LOWEST_LIFT
    touches = seen["position"] - seen["lift"][:, None] * seen["lean"]
    # One that stays on someone's body is in their hands.
    held = binary_opening(seen["lift"] > 0, np.ones(HELD_FOR))
    seen["position"][held], seen["lift"][held] = touches[held], 0
    costs, flown = _stretch_costs(seen)
    beyond = np.maximum(distance_outside(pitch, seen["position"]) - RUN_OFF, 0)
    kept, places = np.zeros(len(seen), bool), seen["position"].copy()
    for first, last in _best_stretches(costs, TURN_COST + 0.5 * beyond):
        inside, ends = slice(first, last + 1), [first, last]
        times = seen["time"][inside]
        is_flown = flown[last, last - first - 1]
        line = np.column_stack(
            [np.interp(times, times[[0, -1]], axis) for axis in (touches if is_flown else places)[ends].T]
        )
        kept[inside] = True
        # What is far off a roll was not the ball.
        moved = is_flown | (np.linalg.norm(places[inside] - line, axis=1) > 6 * STRAY)
        seen["position"][inside][moved] = line[moved]
    return seen[kept]


def _thinned(sightings: np.ndarray) -> np.ndarray:
    order = np.argsort(-sightings["score"], kind="stable")
    return sightings[order[np.unique(np.round(sightings["time"][order] * 10), return_index=True)[1]]]


def _stretch_costs(seen: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """For each last sighting and each length from 1: the cost of that stretch, and whether it is flown."""
    most = round(10 * LONGEST_FLIGHT)
    costs = np.full((2, len(seen), most), np.inf, np.float32)
    columns = np.vstack([seen["time"], seen["position"].T, seen["lean"].T, seen["lift"]]).astype(np.float32)
    for flown, longest in enumerate((LONGEST_ROLL, most)):
        for length in range(1, min(longest + 1, len(seen))):
            costs[flown, length:, length - 1] = _costs(sliding_window_view(columns, length + 1, axis=1), flown)
    return costs.min(axis=0), costs[1] < costs[0]


def _costs(stretches: np.ndarray, flown: int) -> np.ndarray:
    """A flight may start and end on someone's head or chest."""
    time, x, y, lean_x, lean_y, lifts = stretches
    seconds, elapsed = np.maximum(time[:, -1:] - time[:, :1], 1e-3), time[:, 1:-1] - time[:, :1]
    shares, lifts = elapsed / seconds, flown * lifts[:, [0, -1]]
    heights = flown * GRAVITY / 2 * elapsed * (seconds - elapsed) + lifts[:, :1] + shares * np.diff(lifts)
    offsets, runs = [], []
    for place, lean in ((x, lean_x), (y, lean_y)):
        ends = place[:, [0, -1]] - lifts * lean[:, [0, -1]]
        runs.append(np.diff(ends))
        offsets.append(place[:, 1:-1] - ends[:, :1] - shares * runs[-1] - heights * lean[:, 1:-1])
    speeds = np.maximum(np.hypot(*runs) - 2 * STRAY, 0) / seconds
    haste = (np.maximum(speeds - FAST[flown], 0) / 6) ** 2 * np.maximum(10 * seconds, 1) ** 0.5
    misfits = _misfits(offsets[0], offsets[1], lean_x[:, 1:-1], lean_y[:, 1:-1], heights)
    return np.where(seconds[:, 0] <= LONGEST_FLIGHT, misfits.sum(axis=1) + haste[:, 0] + flown * FLIGHT_COST, np.inf)


def _misfits(x: np.ndarray, y: np.ndarray, lean_x: np.ndarray, lean_y: np.ndarray, heights: np.ndarray) -> np.ndarray:
    across, up = (STRAY + DRAG_STRAY * heights) ** 2, (HEIGHT_STRAY + DRAG_STRAY * heights) ** 2
    along = up * (x * lean_x + y * lean_y) ** 2 / (across + up * (lean_x**2 + lean_y**2))
    return np.minimum((x * x + y * y - along) / across / 2, WORST_MISFIT)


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
