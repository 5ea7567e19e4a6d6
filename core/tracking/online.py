"""The tracks that go on air: people and the ball, as well as they are known so far."""

import numpy as np

from ..ball.chain import BallChain, gains_of
from ..ball.track import BALL
from ..boxes import PERSON
from ..identity.guesses import LabelGuesser
from ..match.spec import Pitch
from ..pitch.markings import RUN_OFF, distance_outside
from ..records import records
from ..store.tables import THE_BALL, TRACK_ROW
from ..teams.model import TeamModel
from .pitch_tracker import PitchTracker
from .sightings import BALL_TRACK

# A live track coasts this long before it is hidden.
SHOWN_UNSEEN, BALL_SHOWN_UNSEEN = 1.0, 0.4
OBSERVED_WITHIN = 0.15
RESTING_AFTER = 0.35


class OnlineTracker:
    def __init__(self, pitch: Pitch) -> None:
        self._pitch = pitch
        self._people, self._ball, self._labels = PitchTracker(), BallChain(), LabelGuesser(pitch)

    def step(self, sightings: np.ndarray) -> np.ndarray:
        """The track of each sighting in one frame of one camera, 0 for none. Frames come in time order."""
        tracks, is_person = np.full(len(sightings), BALL_TRACK), sightings["kind"] == PERSON
        if is_person.any():
            people = sightings[is_person]
            tracks[is_person] = people["track"] = self._people.step(people)
            self._labels.read(people[people["certainty"] > 0])
        if not is_person.all():
            balls = sightings[~is_person]
            self._ball.step(balls, gains_of(balls, balls["rested"] > RESTING_AFTER, self._pitch))
        return tracks

    def take_aliases(self) -> list[tuple[int, int]]:
        return self._people.take_aliases()

    def rows(self, ticks: np.ndarray, rate: float, teams: TeamModel | None) -> np.ndarray:
        """`TRACK_ROW` records for ticks that follow the latest frame."""
        known_at, tracks = self._people.confirmed()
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
        rows = np.concatenate([people, self._ball_rows(ticks, rate)], dtype=TRACK_ROW)
        return rows[np.argsort(rows["frame"], kind="stable")]

    def _ball_rows(self, ticks: np.ndarray, rate: float) -> np.ndarray:
        """A high ball cannot be placed until it lands, so it is hidden while it seems too fast or too far away."""
        ball = self._ball.best
        unseen, speed = ticks / rate - ball["time"], np.hypot(*ball["velocity"])
        if unseen[0] >= BALL_SHOWN_UNSEEN or speed > BALL.top_speed:
            return np.zeros(0, TRACK_ROW)
        position = ball["position"] + ball["velocity"] * unseen[:, None]
        rows = records(
            TRACK_ROW, frame=ticks, position=position, speed=speed, observed=unseen < OBSERVED_WITHIN, **THE_BALL
        )
        return rows[(unseen < BALL_SHOWN_UNSEEN) & (distance_outside(self._pitch, position) < RUN_OFF)]
