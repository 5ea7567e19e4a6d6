"""Team, role and number of the online tracks, from what has been seen so far."""

import numpy as np

from ..match.spec import Pitch
from ..numbers import READING, UNREAD, decide, evidence
from ..records import groups, records
from ..store.tables import GOALKEEPER, PLAYER, REFEREE
from ..teams.model import NEITHER, TeamModel
from .people import IDENTITY
from .roles import behind_the_players

ROLE_MEMORY, ENDS_MEMORY = 20.0, 30.0  # Seconds.
KEPT_READINGS = 30  # Few, so that a track which passes to another person soon loses the old number.


class LabelGuesser:
    def __init__(self, pitch: Pitch) -> None:
        self._pitch = pitch
        self._time = -np.inf
        self._lean = 0.0  # How far to the right of team b team a stands.
        self._keeping: dict[int, float] = {}  # Positive for those who have mostly stood between players and goal.
        self._readings: dict[int, np.ndarray] = {}
        self._numbers: dict[int, int] = {}

    def read(self, sightings: np.ndarray) -> None:
        """Give those with a number read on them."""
        for track, rows in groups(sightings["track"]) if len(sightings) else ():
            readings = np.append(self._readings.get(track, np.zeros(0, READING)), records(READING, sightings[rows]))
            self._readings[track] = readings[-KEPT_READINGS:]
            self._numbers[track] = decide(evidence(self._readings[track]))

    def guess(self, tracks: np.ndarray, time: float, teams: TeamModel | None) -> np.ndarray:
        """An `IDENTITY` for each of the tracks that are alive."""
        ids, places = tracks["id"].tolist(), tracks["state"][:, :2]
        self._readings, self._numbers = (
            {key: each[key] for key in ids if key in each} for each in (self._readings, self._numbers)
        )
        labels = records(
            IDENTITY, id=ids, team=NEITHER, role=PLAYER, number=[self._numbers.get(key, UNREAD) for key in ids]
        )
        if not teams or not ids:
            return labels
        seconds, self._time = min(time - self._time, 1), time
        dressed = tracks["kit_count"] > 0
        sides = labels["team"] = np.where(dressed, teams.classify(tracks["kit"]), NEITHER)
        if (sides == 0).any() and (sides == 1).any():
            self._lean += (
                seconds / ENDS_MEMORY * (places[sides == 0, 0].mean() - places[sides == 1, 0].mean() - self._lean)
            )
        behind = behind_the_players(places, np.zeros(len(ids), int), sides != NEITHER, self._pitch)
        keeping = np.array([self._keeping.get(key, 0.0) for key in ids])
        keeping += seconds / ROLE_MEMORY * (2 * behind - 1 - keeping)
        self._keeping = dict(zip(ids, keeping.tolist(), strict=True))
        odd = dressed & (sides == NEITHER)
        labels["role"][odd] = np.where(keeping[odd] > 0, GOALKEEPER, REFEREE)
        labels["team"][odd] = np.where((keeping > 0) & (self._lean != 0), places[:, 0] * self._lean < 0, NEITHER)[odd]
        labels["number"][labels["role"] == REFEREE] = UNREAD
        return labels
