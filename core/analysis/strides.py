"""What each person did in each second.

Speed is the distance between a place and the one a second before, at every tick. Every window looks back only,
so a stretch gives the same rows alone as within the whole match.
"""

import numpy as np

from ..records import records
from ..store.marks import WHO, places_of
from ..store.tables import BALL

ZONES = ("walking", "jogging", "running", "high_speed", "sprinting")
ZONE_EDGES = (2.0, 4.0, 5.5, 7.0)  # Metres a second.
STRIDE = np.dtype(
    [
        ("frame", "i4"),
        *WHO,
        ("number", "i2"),
        ("period", "i1"),
        ("ticks", "i2"),
        ("seen", "i2"),
        ("sprints", "i2"),
        ("position", "f4", 2),  # The mean.
        ("top_speed", "f4"),  # 0 where none was measured.
        ("metres", "f4", len(ZONES)),
    ],
    align=True,
)
FASTEST = 12.0  # Metres a second. More is a fault in the track, not a run,
LONGEST_JUMP = 1.5  # and so is a tick's step that exceeds it by this many metres.
STEADYING = 0.2  # Seconds over which places are averaged.
STILL_METRES, STILL_SECONDS = 0.2, 4.0  # Someone who gets no further than this, and their jitter, stands still.
LEAST_SEEN = 0.8  # Of the second, for a top speed or a sprint.
LONGEST_GAP = 60.0  # Seconds.
LEAD_IN = STILL_SECONDS + 1


def ticks_a_second(rate: float) -> int:
    return round(rate)


def strides_of(marks: np.ndarray, rate: float, first: int) -> np.ndarray:
    """From the tick `first` on. The marks begin `LEAD_IN` seconds earlier."""
    people = np.flatnonzero(marks["role"] != BALL)
    marks, second = marks.take(people[np.argsort(marks["id"][people], kind="stable")]), ticks_a_second(rate)
    age = _ages(marks, rate)
    speed = _speeds(places_of(marks), age, rate)
    measured = speed * ((age >= second) & (_mean_over(marks["observed"], age, second) >= LEAST_SEEN))
    keys = marks["id"], marks["frame"] // second, marks["period"], marks["frame"] >= first
    starts = np.flatnonzero(np.any([np.diff(key.astype(int), prepend=-1) for key in keys], axis=0))
    ticks, zone = np.diff(starts, append=len(marks)), np.searchsorted(ZONE_EDGES, speed, "right")
    stride = np.arange(len(starts)).repeat(ticks)
    rows = records(
        STRIDE,
        marks[starts],
        ticks=ticks,
        seen=np.add.reduceat(marks["observed"], starts),
        sprints=np.bincount(stride[_sprint_starts(measured, second)], minlength=len(starts)),
        position=np.add.reduceat(marks["position"], starts) / ticks[:, None],
        top_speed=np.maximum.reduceat(measured, starts),
        metres=np.bincount(stride * len(ZONES) + zone, speed / rate, len(starts) * len(ZONES)).reshape(-1, len(ZONES)),
    )
    return rows[rows["frame"] >= first]


def with_gaps_crossed(strides: np.ndarray, rate: float) -> np.ndarray:
    """Someone who is lost and found elsewhere has covered at least the straight line between."""
    strides = strides.take(np.argsort(strides["id"], kind="stable"))
    seconds = (np.diff(strides["frame"]) - strides["ticks"][:-1]) / rate
    same = (np.diff(strides["id"]) == 0) & (np.diff(strides["period"]) == 0)
    gaps = np.flatnonzero(same & (seconds >= 1) & (seconds <= LONGEST_GAP))
    metres = np.abs(places_of(strides[gaps + 1]) - places_of(strides[gaps]))
    speeds = metres / (seconds[gaps] + 1)  # Places are means over a second.
    strides["metres"][gaps + 1, np.searchsorted(ZONE_EDGES, speeds, "right")] += metres * (speeds <= ZONE_EDGES[-1])
    return strides


def _ages(marks: np.ndarray, rate: float) -> np.ndarray:
    """For how many ticks each row's path has been unbroken."""
    jumps = np.abs(np.diff(places_of(marks))) > LONGEST_JUMP + FASTEST / rate
    begins = np.ones(len(marks), bool)
    begins[1:] = (np.diff(marks["id"]) != 0) | (np.diff(marks["frame"]) != 1) | jumps
    rows = np.arange(len(marks))
    return rows - np.maximum.accumulate(rows * begins)


def _speeds(places: np.ndarray, age: np.ndarray, rate: float) -> np.ndarray:
    """Over less than a second where the path is younger."""
    still = STILL_METRES + _jitter(places, age, rate)
    places, rows = _mean_over(places, age, max(round(STEADYING * rate), 1)), np.arange(len(age))
    lag = np.minimum(age, ticks_a_second(rate))
    step, travel = (
        np.abs(places - places[rows - each]) for each in (lag, np.minimum(age, round(STILL_SECONDS * rate)))
    )
    speed = step * rate / np.maximum(lag, 1)
    return speed * (speed <= FASTEST) * (np.maximum(speed, travel) > still)


def _jitter(places: np.ndarray, age: np.ndarray, rate: float) -> np.ndarray:
    """Metres by which places have lately strayed from a smooth path. It is next to none in finished tracks."""
    bends = np.abs(np.diff(places, 2, prepend=places[:1].repeat(2))) * (age >= 2)
    return _mean_over(bends, age, ticks_a_second(rate)) / np.sqrt(6)


def _mean_over(values: np.ndarray, age: np.ndarray, ticks: int) -> np.ndarray:
    sums, count = np.concatenate([[0], np.cumsum(values)]), np.minimum(age + 1, ticks)
    return (sums[1:] - sums[np.arange(len(age)) + 1 - count]) / count


def _sprint_starts(speed: np.ndarray, second: int) -> np.ndarray:
    """A dip shorter than a second does not end a sprint. No path has a speed in its first second."""
    fast = np.flatnonzero(speed >= ZONE_EDGES[-1])
    return fast[np.diff(fast, prepend=-2 * second) > second]
