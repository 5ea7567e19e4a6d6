"""Team, role and number of the online tracks, from what has been seen so far."""

from collections import deque
from dataclasses import dataclass, field

import numpy as np

from ..match.spec import Pitch
from ..numbers import READING, UNREAD, decide, evidence
from ..records import records
from ..store.tables import GOALKEEPER, PLAYER, REFEREE
from ..teams.ends import leans
from ..teams.model import NEITHER, TeamModel
from .people import IDENTITY
from .roles import behind_the_players

ROLE_MEMORY, ENDS_MEMORY, GUESS_EVERY = 20.0, 30.0, 0.5  # Seconds.
KEPT_READINGS = 30  # Few, so that a track which passes to another person soon loses the old number.


@dataclass
class _Notes:
    keeping: float = 0.0  # Positive for someone who has mostly stood between the players and a goal.
    readings: deque[tuple[int, float]] = field(default_factory=lambda: deque(maxlen=KEPT_READINGS))
    number: int = UNREAD


class LabelGuesser:
    def __init__(self, pitch: Pitch) -> None:
        self._pitch, self._time = pitch, -np.inf
        self._lean = 0.0  # How far to the right of team b team a stands.
        self._labels, self._guessed = np.zeros(0, IDENTITY), -np.inf
        self._axis: list[float] | None = None
        self._notes: dict[int, _Notes] = {}
        self._unread: deque[tuple[float, int, int, float]] = deque()

    def read(self, sightings: np.ndarray) -> None:
        """Each shirt number counts from its own time on."""
        self._unread += sightings.compress(sightings["certainty"] > 0)[
            ["time", "track", "number", "certainty"]
        ].tolist()

    def guess(self, tracks: np.ndarray, time: float, teams: TeamModel | None) -> np.ndarray:
        """An `IDENTITY` for each of the tracks that are alive."""
        axis = teams.axis if teams else None
        if time >= self._guessed + GUESS_EVERY or (tracks["id"].tolist(), axis) != (list(self._notes), self._axis):
            if axis and self._axis and np.dot(axis, self._axis) < 0:  # The teams have been swapped.
                self._lean = -self._lean
            self._labels, self._guessed, self._axis = self._afresh(tracks, time, teams), time, axis
        return self._labels

    def _afresh(self, tracks: np.ndarray, time: float, teams: TeamModel | None) -> np.ndarray:
        self._catch_up(time)
        self._notes = {track: self._notes.get(track) or _Notes() for track in tracks["id"].tolist()}
        numbers = [notes.number for notes in self._notes.values()]
        labels = records(IDENTITY, id=tracks["id"], team=NEITHER, role=PLAYER, number=numbers)
        if teams and len(tracks):
            dressed, places = tracks["kit_count"] > 0, tracks["state"][:, :2]
            sides = np.where(dressed, teams.classify(tracks["kit"]), NEITHER)
            odd, keeping = dressed & (sides == NEITHER), self._watch(places, sides, time)
            labels["role"][odd] = np.where(keeping[odd], GOALKEEPER, REFEREE)
            labels["team"] = np.where(odd & keeping & (self._lean != 0), places[:, 0] * self._lean < 0, sides)
            labels["number"][odd & ~keeping] = UNREAD
        worn = labels["number"] * (NEITHER + 1) + labels["team"]
        labels["number"][(worn[:, None] == worn).sum(axis=1) > 1] = UNREAD
        return labels

    def _catch_up(self, time: float) -> None:
        changed = {}
        while self._unread and self._unread[0][0] <= time:
            _, track, number, certainty = self._unread.popleft()
            if notes := self._notes.get(track):
                notes.readings.append((number, certainty))
                changed[track] = notes
        for notes in changed.values():
            notes.number = decide(evidence(np.array(list(notes.readings), READING)))

    def _watch(self, places: np.ndarray, sides: np.ndarray, time: float) -> np.ndarray:
        """Note where everyone stands now, and give those who keep goal."""
        seconds, self._time = min(time - self._time, 1), time
        if (sides == 0).any() and (sides == 1).any():
            [lean] = leans(np.zeros(len(sides)), sides, places[:, 0], np.ones(len(sides)), 1)
            self._lean += seconds / ENDS_MEMORY * (lean - self._lean)
        behind = behind_the_players(places, np.zeros(len(places), int), sides != NEITHER, self._pitch)
        for notes, is_behind in zip(self._notes.values(), behind.tolist(), strict=True):
            notes.keeping += seconds / ROLE_MEMORY * (2 * is_behind - 1 - notes.keeping)
        return np.array([notes.keeping > 0 for notes in self._notes.values()])
