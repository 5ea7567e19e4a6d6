"""When the ball is out of play: over a line, or stopped by the referee, until the kick that restarts."""

from dataclasses import dataclass

import numpy as np

from ..match.spec import Pitch
from ..pitch.markings import GOAL_AREA, distance_outside, half_size
from ..records import runs
from .ball_path import BallPath

OUT_METRES = 0.5  # Beyond a line, to be sure despite the error of tracking.
OUT_SECONDS = 2.0  # A ball that is back in play sooner was in the air over the pitch.
BACK_METRES = 2.0
LOST_SECONDS, LOST_AHEAD = 3.0, 0.4  # A ball lost for this long went out if it would have within that time.
LULL, LIVELY = 0.55, 0.85  # The players' pace, as shares of that of brisk play.
LEAST_BRISK = 1.0  # Metres a second. Where players are never faster, their pace says nothing.
SHORTEST_LULL = 6.0
SOONEST_RESTART, LEAST_KICK = 2.0, 3.0  # Seconds after the ball went out; metres.
SETTLING = 8.0  # Seconds for which players may run on after the ball has gone out.
SPOT = 2.5  # Metres from where a restart is taken.


@dataclass(frozen=True)
class Pace:
    """The players' mean speed through one period, against its upper quartile."""

    times: np.ndarray
    shares: np.ndarray

    @staticmethod
    def of(shapes: np.ndarray, rate: float) -> "Pace":
        frames, second = np.unique(shapes["frame"], return_inverse=True)
        speeds = np.bincount(second, shapes["pace"] * shapes["players"]) / np.bincount(second, shapes["players"])
        brisk = np.percentile(speeds, 75) if len(speeds) else 0
        return Pace(frames / rate, speeds / brisk if brisk >= LEAST_BRISK else np.ones(len(speeds)))

    def after(self, times: np.ndarray) -> np.ndarray:
        """The greatest in the next few seconds."""
        if not len(self.times):
            return np.ones(len(times))
        return np.interp(times[:, None] + np.arange(1, 5), self.times, self.shares).max(axis=1)


def outs_of(ball: BallPath, pitch: Pitch) -> np.ndarray:
    """The times at which the ball leaves the pitch, while it is out of play too."""
    beyond = beyond_lines(ball.places, pitch)
    lost = np.diff(ball.times, append=ball.times[-1]) > LOST_SECONDS
    ahead = ball.places + ball.velocity(ball.times - LOST_AHEAD, LOST_AHEAD) * LOST_AHEAD
    out = (beyond > OUT_METRES) | (lost & (beyond_lines(ahead, pitch) > OUT_METRES))
    back, times = np.append(ball.times[beyond < -BACK_METRES], np.inf), []
    for first, end in runs((beyond > 0) | out):
        stays = back[np.searchsorted(back, ball.times[first], "right")] - ball.times[first] >= OUT_SECONDS
        if first and stays and out[first:end].any():
            times.append(ball.times[first])
    return np.array(times)


def stoppages_of(ball: BallPath, outs: np.ndarray, flights: np.ndarray, pace: Pace, pitch: Pitch) -> np.ndarray:
    """The start and end of each, in order and apart. One that lasts to the end of the period ends at infinity."""
    kicks = flights[abs(flights["target"] - flights["origin"]) >= LEAST_KICK]
    after = pace.after(kicks["start"])
    spans = [(out, _restart(out, complex(ball.at(out)), kicks, after, pitch)) for out in outs]
    spans += _lulls(kicks, after, pace) + _unseen_lulls(ball, outs, pace)
    merged: list[list[float]] = []
    for start, end in sorted(spans):
        if merged and start < merged[-1][1]:
            merged[-1][1] = merged[-1][1] if start in outs and merged[-1][0] in outs else max(merged[-1][1], end)
        else:
            merged.append([start, end])
    return np.array(merged).reshape(-1, 2)


def is_stopped(stoppages: np.ndarray, times: np.ndarray) -> np.ndarray:
    return np.searchsorted(stoppages.ravel(), times, "right") % 2 == 1


def beyond_lines(places: np.ndarray, pitch: Pitch) -> np.ndarray:
    return distance_outside(pitch, np.stack([places.real, places.imag], axis=-1))


def _restart(out: float, place: complex, kicks: np.ndarray, pace_after: np.ndarray, pitch: Pitch) -> float:
    """A throw-in, corner, goal kick or kick-off that sets players moving; failing that, any kick in lively play."""
    (x, y), (length, width) = (abs(kicks["origin"].real), abs(kicks["origin"].imag)), half_size(pitch)
    in_goal_area = (x > length - GOAL_AREA[0] - SPOT) & (y < GOAL_AREA[1] + SPOT)
    placed = (y > width - SPOT) | (kicks["rested"] & (in_goal_area | (abs(kicks["origin"]) < SPOT)))
    # A throw-in is often hidden by the thrower. It has been taken once the ball goes about well inside the pitch.
    inside = np.maximum(*(beyond_lines(kicks[end], pitch) for end in ("origin", "target"))) < -SPOT
    thrown = inside & (abs(place.imag) - width > abs(place.real) - length)
    proper = (placed | thrown) & (beyond_lines(kicks["target"], pitch) < 0) & (pace_after >= LULL)
    waited = kicks["start"] - out
    restarts = (proper & (waited >= SOONEST_RESTART)) | ((pace_after >= LIVELY) & (waited >= SETTLING))
    return kicks["start"][restarts].min(initial=np.inf)


def _lulls(kicks: np.ndarray, pace_after: np.ndarray, pace: Pace) -> list[tuple[float, float]]:
    """Free kicks: everyone slows down, and play goes on with a kick of a ball at rest."""
    spans, set_pieces = [], kicks["start"][kicks["rested"] & (pace_after >= LULL)]
    for first, end in runs(pace.shares < LULL):
        start, last = pace.times[first], pace.times[end - 1]
        taken = set_pieces[(set_pieces >= max(last - SHORTEST_LULL, start + SHORTEST_LULL)) & (set_pieces <= last + 3)]
        spans += [(start, taken[0])] if len(taken) else []
    return spans


def _unseen_lulls(ball: BallPath, outs: np.ndarray, pace: Pace) -> list[tuple[float, float]]:
    """The ball is lost for long, and everyone slows down: it went out unseen."""
    slow = pace.times[pace.shares < LULL]
    gaps = np.flatnonzero(np.diff(ball.times) > SHORTEST_LULL)
    spans = zip(ball.times[gaps].tolist(), ball.times[gaps + 1].tolist(), strict=True)
    return [(lost, found) for lost, found in spans if lost not in outs and ((slow > lost) & (slow < found)).sum() >= 3]
