"""A whole afternoon around two halves of play: warm-up, line-ups, half-time and the walk off."""

from collections.abc import Callable
from itertools import accumulate

import numpy as np

from ...core.periods.scenes import MARK
from ...core.pitch.markings import CIRCLE_RADIUS, distance_outside, half_size
from ...core.records import records
from ...core.teams.model import NEITHER, TEAM_KEYS
from .play import Play

WALK, LINE_UP, GETTING_GOING = 45.0, 8.0, 8.0  # Seconds.
STRAY, MISSED = 0.15, 0.05
Scene = Callable[[float], np.ndarray]


class Matchday(Play):
    """The second half goes on with `play` where the first left off, at the other ends."""

    def __init__(self, play: Play, half: float, warm_up: float = 0.0, interval: float = 0.0) -> None:
        super().__init__(play.pitch, play.seed)
        self.teams, self.roles, self.heights, self._play = play.teams, play.roles, play.heights, play
        away = np.column_stack([np.linspace(-3, 3, len(self.roles)), np.full(len(self.roles), -45.0)])
        formation = self._formation()
        scenes = [(warm_up, lambda time: self._warming_up(formation, time))]
        here = self._warming_up(formation, warm_up)
        for number, turn in enumerate((1, -1)):
            playing = self._half(formation, number * half, turn)
            scenes += [(WALK, _walk(here, turn * formation)), (LINE_UP, _walk(*[turn * formation] * 2))]
            scenes += [(half, playing), (WALK, _walk(playing(half), away)), (interval, _walk(away, away))]
            here = away
        self._starts = [0.0, *accumulate(length for length, _ in scenes)]
        self._scenes = [scene for _, scene in scenes]
        self.periods = [(self._starts[scene], self._starts[scene + 1]) for scene in (3, 8)]
        self.seconds = self._starts[-1]

    def people(self, time: float) -> np.ndarray:
        scene = int(np.clip(np.searchsorted(self._starts, time, "right") - 1, 0, len(self._scenes) - 1))
        return self._scenes[scene](time - self._starts[scene])

    def _formation(self) -> np.ndarray:
        """Everyone where the play begins, but in their own half, with one player at the ball."""
        places, teams = self._play.people(0).copy(), np.array(self.teams)
        side = np.sign(places[teams == "a", 0].mean() - places[teams == "b", 0].mean())
        for team, own in (("a", side), ("b", -side)):
            depths = own * places[teams == team, 0]
            shares = (depths - depths.min()) / np.ptp(depths)
            places[teams == team, 0] = own * (1 + 0.44 * self.pitch.length * shares)
        places *= np.maximum((CIRCLE_RADIUS + 0.5) / np.linalg.norm(places, axis=1, keepdims=True), 1)
        places[np.abs(places[:, 0] + 100 * (teams != "a")).argmin()] = (0.5 * side, 0)
        return places

    def _warming_up(self, formation: np.ndarray, time: float) -> np.ndarray:
        """Each runs about in their own half."""
        sway = np.sin(self._phases[1 : len(formation) + 1] + self._paces[1 : len(formation) + 1] * time) @ (6, 4, 0.8)
        return np.sign(formation) * half_size(self.pitch) * (0.2, 0) + formation * (0.6, 0.7) + sway

    def _half(self, formation: np.ndarray, start: float, turn: int) -> Scene:
        def scene(time: float) -> np.ndarray:
            share = min(time / GETTING_GOING, 1)
            return turn * (self._play.people(start + time) + (1 - share) * (formation - self._play.people(start)))

        return scene


def _walk(start: np.ndarray, end: np.ndarray) -> Scene:
    return lambda time: start + (end - start) * min(time / WALK, 1)


def marks_of(play: Play, seconds: float, kits: bool) -> list[np.ndarray]:
    """What a tracker that strays a little and misses a few would give the search for periods, a second at a time."""
    random, parts = np.random.default_rng(play.seed), []
    wearing = zip(play.teams, play.roles, strict=True)
    sides = np.array([TEAM_KEYS.index(team) if kits and role == "player" else NEITHER for team, role in wearing])
    for second in range(int(seconds)):
        places = play.people(second + 0.5) + random.normal(0, STRAY, (len(sides), 2))
        [seen] = np.nonzero((distance_outside(play.pitch, places) < 0) & (random.random(len(sides)) > MISSED))
        parts.append(records(MARK, track=seen + 1, second=second, position=places[seen], side=sides[seen]))
    return parts
