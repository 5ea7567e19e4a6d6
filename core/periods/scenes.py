"""What the pitch looks like in each second: how full, how lively, and whether it is set for a kick-off."""

from collections.abc import Iterable

import numpy as np

from ..boxes import PERSON
from ..match.spec import Pitch
from ..pitch.markings import CIRCLE_RADIUS, distance_outside
from ..records import joined, means, records, totals
from ..teams.ends import leans
from ..teams.model import NEITHER, TeamModel

MARK = np.dtype([("second", "i8"), ("track", "i8"), ("position", "f4", 2), ("side", "i1")], align=True)
SCENE = np.dtype(
    [
        ("people", "i4"),
        ("spread", "i4"),  # Cells of the pitch with someone in them. A huddle or a line of handshakes fills few.
        ("running", "f4"),  # Shares of the people.
        ("standing", "f4"),
        ("flow", "f4"),  # The product of the speeds along the pitch of the front half of the people and the back.
        ("mixed", "f4"),  # The share of players who are in the other team's half; NaN where kits are not known.
        ("ends", "i1"),  # 1 where team a stands to the right of team b, -1 to the left, and 0 where unknown.
        ("lined_up", "?"),
    ]
)
CELL = 5.0
RUNNING, STANDING, FASTEST = 2.0, 0.9, 10.0  # Metres a second.
# Metres: how far over a line someone may seem to be, and how near the centre spot the taker stands.
OVER, AT_THE_BALL = 1.5, 4.0
MOST_IN_CIRCLE = 4  # Those who kick off, and the referee.
SMALLEST_HALF, MOST_ASTRAY = 0.37, 0.11


def marks(sightings: np.ndarray, teams: TeamModel | None, pitch: Pitch) -> np.ndarray:
    """One `MARK` for each person on the pitch in each second."""
    tracked = (sightings["track"] > 0) & (sightings["kind"] == PERSON)
    people = sightings.compress(tracked & (distance_outside(pitch, sightings["position"]) < 0))
    seconds, trust = (people["time"] // 1).astype(int), people["kit_trust"]
    _, firsts, mark = np.unique((people["track"] << 24) + seconds, return_index=True, return_inverse=True)
    places, kits = means(mark, people["position"], np.ones(len(mark))), means(mark, people["kit"], trust)
    sides = np.where(totals(mark, trust) > 0, teams.classify(kits), NEITHER) if teams else NEITHER
    return records(MARK, second=seconds[firsts], track=people["track"][firsts], position=places, side=sides)


def scenes(parts: Iterable[np.ndarray], seconds: range) -> np.ndarray:
    """A `SCENE` for each second, from `marks`."""
    rows = joined(parts, MARK)
    rows = rows.compress((rows["second"] >= seconds.start) & (rows["second"] < seconds.stop))
    rows = rows.take(np.lexsort((rows["second"], rows["track"])))
    crowd = _Crowd(rows["second"] - seconds.start, len(seconds))
    velocity, (x, y) = _velocities(rows), rows["position"].T
    speed, timed = np.hypot(*velocity.T), np.isfinite(velocity[:, 0])
    ahead = x > crowd.mean(x)[crowd.seconds]
    cells = np.unique((crowd.seconds << 32) + (rows["position"] // CELL + 2**15).astype(int) @ (2**16, 1))
    mixed, ends = _sides(crowd, x, rows["side"])
    from_spot = np.hypot(x, y)
    lined_up = (crowd.count(from_spot < AT_THE_BALL) > 0) & ~(mixed > MOST_ASTRAY)
    lined_up &= crowd.count(from_spot < CIRCLE_RADIUS - OVER) <= MOST_IN_CIRCLE
    return records(
        SCENE,
        people=np.bincount(crowd.seconds, minlength=len(seconds)),
        spread=np.bincount(cells >> 32, minlength=len(seconds)),
        running=crowd.mean(speed > RUNNING, timed),
        standing=crowd.mean(speed < STANDING, timed),
        flow=crowd.mean(velocity[:, 0], timed & ahead) * crowd.mean(velocity[:, 0], timed & ~ahead),
        mixed=mixed,
        ends=ends,
        lined_up=lined_up & (np.abs(crowd.mean(x > 0) - 0.5) < 0.5 - SMALLEST_HALF),
    )


class _Crowd:
    """Sums over the people of each second."""

    def __init__(self, seconds: np.ndarray, length: int) -> None:
        self.seconds, self._length = seconds, length

    def count(self, values: np.ndarray) -> np.ndarray:
        return np.bincount(self.seconds, values, self._length)

    def mean(self, values: np.ndarray, among: np.ndarray | None = None) -> np.ndarray:
        among = np.ones(len(values), bool) if among is None else among
        return self.count(np.where(among, values, 0)) / self.count(among).clip(1)


def _velocities(rows: np.ndarray) -> np.ndarray:
    """Into each mark from the one before; NaN where there is none."""
    steps = np.diff(rows["position"], axis=0, prepend=np.float32(np.nan))
    follows = (np.diff(rows["track"], prepend=0) == 0) & (np.diff(rows["second"], prepend=0) == 1)
    return np.where((follows & (np.hypot(*steps.T) < FASTEST))[:, None], steps, np.nan)


def _sides(crowd: _Crowd, x: np.ndarray, sides: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    a, b = sides == 0, sides == 1
    known = np.minimum(crowd.count(a), crowd.count(b)) > 0.2 * crowd.count(np.ones(len(x)))
    ends = np.sign(leans(crowd.seconds, sides, x, np.ones(len(x)), len(known))) * known
    astray = x * ends[crowd.seconds] * np.where(a, 1, -1) < -OVER
    return np.where(known, crowd.mean(astray, a | b), np.nan), ends
