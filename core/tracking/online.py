"""The tracks that go on air: people and the ball, as well as they are known so far."""

import numpy as np

from ..ball.online import OnlineBall
from ..boxes import PERSON
from ..identity.ghosts import LOWEST_MEAN_SCORE, MOSTLY_OUTSIDE, never_moves
from ..identity.guesses import LabelGuesser
from ..match.spec import Pitch
from ..pitch.markings import PERSON_HEIGHT
from ..records import records
from ..store.tables import OBSERVED_WITHIN, TRACK_ROW
from ..teams.model import TeamModel
from .pitch_tracker import PitchTracker
from .sightings import BALL_TRACK

# A live track coasts this long before it is hidden.
SHOWN_UNSEEN = 1.0


class OnlineTracker:
    def __init__(self, pitch: Pitch) -> None:
        self._pitch = pitch
        self._people, self._ball, self._labels = PitchTracker(), OnlineBall(pitch), LabelGuesser(pitch)

    def step(self, sightings: np.ndarray) -> np.ndarray:
        """The track of each sighting in one frame of one camera, 0 for none. Frames come in time order."""
        tracks, is_person = np.full(len(sightings), BALL_TRACK), sightings["kind"] == PERSON
        if is_person.any():
            people = sightings[is_person]
            tracks[is_person] = people["track"] = self._people.step(people)
            self._labels.read(people)
        if not is_person.all():
            balls = sightings[~is_person]
            self._ball.step(balls)
        return tracks

    def take_aliases(self) -> list[tuple[int, int]]:
        return self._people.take_aliases()

    def rows(self, ticks: np.ndarray, rate: float, teams: TeamModel | None) -> np.ndarray:
        """`TRACK_ROW` records for ticks that follow the latest frame."""
        known_at, tracks = self._people.confirmed()
        travel, age = tracks["roamed"] / PERSON_HEIGHT, known_at - tracks["born"]
        is_person = (tracks["score"] >= LOWEST_MEAN_SCORE) & (tracks["outside"] <= MOSTLY_OUTSIDE)
        tracks = tracks[is_person & ~never_moves(tracks["state"][:, :2], travel, age, self._pitch)]
        labels = self._labels.guess(tracks, known_at, teams)
        unseen = ticks[:, None] / rate - tracks["seen"]
        tick, row = np.nonzero(unseen < SHOWN_UNSEEN)
        place, velocity = np.hsplit(tracks["state"][row], 2)
        people = records(
            TRACK_ROW,
            labels[row],
            frame=ticks[tick],
            position=place + velocity * (ticks[tick, None] / rate - known_at),
            speed=np.hypot(*velocity.T),
            observed=unseen[tick, row] < OBSERVED_WITHIN,
        )
        rows = np.concatenate([people, self._ball.rows(ticks, rate)], dtype=TRACK_ROW)
        return rows[np.argsort(rows["frame"], kind="stable")]
