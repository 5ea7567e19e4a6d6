"""The ball's journeys: from a player's last touch to the next player, over a line, or out of sight."""

import numpy as np

from ..records import records
from ..store.marks import NO_TEAM
from .ball_path import REACH, BallPath

NOBODY = -1
FLIGHT = np.dtype(
    [
        ("period", "i1"),
        ("id", "i4"),
        ("team", "i1"),
        ("taken", "f8"),  # When the player first had the ball.
        ("start", "f8"),
        ("end", "f8"),
        ("origin", "c16"),
        ("target", "c16"),
        ("velocity", "c16"),  # As it left.
        ("rested", "?"),  # Whether it lay still beforehand.
        ("rival", "f4"),  # Metres from the ball to the nearest opponent, at the start.
        ("decided", "?"),  # Whether it was seen to reach someone or go out.
        ("seen", "f4"),  # The share of the flight that was observed.
        ("receiver", "i4"),
        ("receiver_team", "i1"),
        ("receiver_role", "i1"),
    ],
    align=True,
)
LONGEST = 6.0  # Seconds. Whoever has the ball after that did not get it from this kick.
LAUNCH = 0.4  # Seconds over which the velocity is taken.
REST_SECONDS, REST_METRES = 1.5, 0.9
# A ball that goes on within this many radians, gains less than this share of speed, and keeps that many m/s.
STRAIGHT, STEADY, FLYING = 0.5, 0.8, 5.0
TUSSLE_METRES = 3.0  # An opponent's touch this near the holder's before and after it changes nothing.


def flights_of(ball: BallPath, outs: np.ndarray) -> np.ndarray:
    """One for each spell that a player has on the ball. `outs` are the times at which it left the pitch."""
    first, last = _spells(ball, _without_tussles(ball, _without_fly_overs(ball, ball.touches())), outs)
    last = _releases(ball, first, last, outs)
    start, arrival = ball.times[last], np.append(ball.times[first[1:]], np.inf)[: len(last)]
    out = np.append(outs, np.inf)[np.searchsorted(outs, start)]
    end = np.minimum.reduce([arrival, out, np.minimum(start + LONGEST, ball.times[-1])])
    receivers, received = ball.contacts[np.roll(first, -1)], end == arrival
    launch = np.clip(end - start, 1 / ball.rate, LAUNCH)
    before = ball.at(start[:, None] - np.linspace(0.3, REST_SECONDS, 5))
    observed = np.cumsum(ball.contacts["observed"])
    return records(
        FLIGHT,
        ball.contacts[last],
        taken=ball.times[first],
        start=start,
        end=end,
        origin=ball.places[last],
        target=ball.at(end),
        velocity=ball.velocity(start, launch),
        rested=(abs(before - before[:, :1]) < REST_METRES).all(axis=1),
        decided=received | (end == out),
        seen=(np.interp(end, ball.times, observed) - observed[last]) / np.maximum((end - start) * ball.rate, 1),
        receiver=np.where(received, receivers["id"], NOBODY),
        receiver_team=np.where(received, receivers["team"], NO_TEAM),
        receiver_role=receivers["role"],
    )


def _without_fly_overs(ball: BallPath, touches: np.ndarray) -> np.ndarray:
    """A ball in the air is placed badly, and may seem to swerve at someone. Over its whole flight it does not."""
    who, steps = ball.contacts["id"][touches], np.diff(ball.places[touches])
    speeds = abs(steps) / np.diff(ball.times[touches])
    lone = (who[1:-1] != who[:-2]) & (who[1:-1] != who[2:])
    straight = abs(np.angle(steps[1:] * np.conj(steps[:-1]))) < STRAIGHT
    unchecked = (speeds[1:] < (1 + STEADY) * speeds[:-1]) & (speeds[1:] > FLYING)
    return np.delete(touches, np.flatnonzero(lone & straight & unchecked) + 1)


def _without_tussles(ball: BallPath, touches: np.ndarray) -> np.ndarray:
    who, places = ball.contacts["id"][touches], ball.places[touches]
    near = abs(np.diff(places)) < TUSSLE_METRES
    between = (who[:-2] == who[2:]) & (who[1:-1] != who[2:]) & near[:-1] & near[1:]
    return np.delete(touches, np.flatnonzero(between) + 1)


def _releases(ball: BallPath, first: np.ndarray, last: np.ndarray, outs: np.ndarray) -> np.ndarray:
    """Where the ball stays within reach well after the last touch seen, the kick itself was hidden."""
    near = np.flatnonzero(ball.contacts["distance"] <= REACH)
    spell = np.searchsorted(first, near, "right") - 1
    near, spell = near[spell >= 0], spell[spell >= 0]
    same_play = np.searchsorted(outs, ball.times[near]) == np.searchsorted(outs, ball.times[last[spell]])
    later = same_play & (ball.times[near] - ball.times[last[spell]] > LAUNCH)
    own = later & (ball.contacts["id"][near] == ball.contacts["id"][last[spell]])
    releases = last.copy()
    np.maximum.at(releases, spell[own], near[own])
    return releases


def _spells(ball: BallPath, touches: np.ndarray, outs: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """The first and last touch of each run by one player."""
    keys = ball.contacts["id"][touches], np.searchsorted(outs, ball.times[touches])
    begins = np.any([np.diff(key, prepend=-1) for key in keys], axis=0)
    return touches[begins], touches[np.roll(begins, -1)]
