"""The tracks that go on air: people and the ball, as well as they are known so far."""

from itertools import pairwise

import numpy as np

from ..ball.online import OnlineBall
from ..boxes import PERSON
from ..identity.ghosts import LOWEST_MEAN_SCORE, MOSTLY_OUTSIDE, never_moves
from ..identity.guesses import LabelGuesser
from ..identity.people import IDENTITY
from ..match.spec import Match
from ..pitch.markings import PERSON_HEIGHT
from ..records import joined, records
from ..store.tables import OBSERVED_WITHIN, TRACK_ROW
from ..teams.model import TeamModel
from .pitch_tracker import CONFIRMING_HITS, PitchTracker
from .sightings import BALL_TRACK, frames_before

# A live track coasts this long before it is hidden.
SHOWN_UNSEEN = 1.0


class OnlineTracker:
    def __init__(self, match: Match) -> None:
        self._pitch, self._rate = match.pitch, match.rate
        self._people, self._ball, self._labels = PitchTracker(), OnlineBall(match.pitch), LabelGuesser(match.pitch)

    def follow(self, sightings: np.ndarray, ticks: np.ndarray, teams: TeamModel | None) -> tuple[np.ndarray, ...]:
        """Each sighting's track, 0 for none; and `TRACK_ROW` records for the ticks, each from the frames up to it."""
        tracks, is_person = np.full(len(sightings), BALL_TRACK), sightings["kind"] == PERSON
        people = sightings.compress(is_person)
        people["track"], history = self._people.follow(people)
        tracks[is_person] = people["track"]
        self._labels.read(people)
        parts = [self._ball.follow(sightings.compress(~is_person), ticks, self._rate)]
        if len(ticks):
            parts.insert(0, self._rows(ticks, [history[n] for n in frames_before(people, ticks, self._rate)], teams))
        rows = joined(parts, TRACK_ROW)
        return tracks, rows.take(np.argsort(rows["frame"], kind="stable"))

    def take_aliases(self) -> list[tuple[int, int]]:
        return self._people.take_aliases()

    def _rows(self, ticks: np.ndarray, known: list[tuple[float, np.ndarray]], teams: TeamModel | None) -> np.ndarray:
        """`known` holds, for each tick, the time of the latest frame and the tracks then."""
        times, alive = zip(*known, strict=True)
        tracks, moment = joined(alive, alive[0].dtype), np.repeat(np.arange(len(ticks)), list(map(len, alive)))
        real = self._are_people(tracks, np.take(times, moment))
        tracks, moment = tracks.compress(real), moment[real]
        edges = pairwise(np.searchsorted(moment, np.arange(len(ticks) + 1)).tolist())
        labels = (self._labels.guess(tracks[a:b], time, teams) for (a, b), time in zip(edges, times, strict=True))
        now, velocity = ticks[moment] / self._rate, tracks["state"][:, 2:]
        unseen = now - tracks["seen"]
        return records(
            TRACK_ROW,
            joined(labels, IDENTITY),
            frame=ticks[moment],
            position=tracks["state"][:, :2] + velocity * (now - np.take(times, moment))[:, None],
            speed=np.hypot(*velocity.T),
            observed=unseen < OBSERVED_WITHIN,
        ).compress(unseen < SHOWN_UNSEEN)

    def _are_people(self, tracks: np.ndarray, times: np.ndarray) -> np.ndarray:
        still = never_moves(
            tracks["state"][:, :2], tracks["roamed"] / PERSON_HEIGHT, times - tracks["born"], self._pitch
        )
        clear = (tracks["hits"] >= CONFIRMING_HITS) & (tracks["score"] >= LOWEST_MEAN_SCORE)
        return clear & (tracks["outside"] <= MOSTLY_OUTSIDE) & ~still
