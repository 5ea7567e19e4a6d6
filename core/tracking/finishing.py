"""The pass that follows a recording: find the people and the ball, then give their rows."""

from collections.abc import Iterator

import numpy as np

from ..ball.choosing import CANDIDATE, candidates_of
from ..ball.track import BallTrack
from ..identity.people import IDENTITY, identify
from ..identity.steps import STEP, steps_of
from ..match.spec import Match, Pitch
from ..match.timeline import Span
from ..observations import WINDOW
from ..records import extended, groups, joined, records
from ..store.tables import BOX_ROW, THE_BALL, TRACK_ROW
from ..store.work import Work
from ..teams.model import TeamModel
from .paths import boxes_on_frames, path, spreads_of
from .sightings import BALL_TRACK, SIGHTING
from .stretches import search_interval

_DRAWN_FROM = ("time", "camera", "box", "score", "position", "noise", "bias", "track")
NAMED = extended(IDENTITY, *((name, SIGHTING[name]) for name in _DRAWN_FROM))


class Finisher:
    """Reads each fused window three times: for where everyone went, for how they looked, and for their rows."""

    def __init__(self, match: Match, work: Work, windows: range, teams: TeamModel | None) -> None:
        self._rate, self._work = match.rate, work
        self._aliases: dict[int, int] = {}
        # Latest first, so that a chain of aliases leads straight to its end.
        for aliases in work.each(work.aliases, reversed(windows)):
            for alias, track in reversed(aliases):
                self._aliases[alias] = self._aliases.get(track, track)
        steps, self._ball = self._first_pass(windows, match.pitch)
        people = map(self._people_in, work.each(work.fused, windows))
        self._people = identify(steps, people, match, teams)
        self._named: dict[int, np.ndarray] = {}

    def rows(self, windows: range, frames: list[np.ndarray]) -> tuple[np.ndarray, np.ndarray]:
        """Tracks and boxes, as `stretches` asks for them."""
        people, span = self._named_in(windows), Span(windows.start * WINDOW, windows.stop * WINDOW)
        # A detection speaks for its surroundings, up to just short of the next search.
        reaches = np.array([0.9 * interval if (interval := search_interval(each)) else 0.02 for each in frames])
        ball = records(TRACK_ROW, self._ball.path(span, self._rate, reaches.max()), **THE_BALL)
        seen = joined([records(NAMED, self._ball.sightings(span), **THE_BALL), people], NAMED)
        return joined([ball, *self._tracks(people, reaches)], TRACK_ROW), joined(_boxes(seen, frames, reaches), BOX_ROW)

    def _first_pass(self, windows: range, pitch: Pitch) -> tuple[np.ndarray, BallTrack]:
        # Bytes grow in place, where joining a list of parts would hold the match twice.
        steps, candidates = bytearray(), bytearray()
        for sightings in self._work.each(self._work.fused, windows):
            steps += steps_of(self._people_in(sightings)).tobytes()
            candidates += candidates_of(sightings, pitch).tobytes()
        return np.frombuffer(steps, STEP), BallTrack(np.frombuffer(candidates, CANDIDATE), pitch)

    def _people_in(self, sightings: np.ndarray) -> np.ndarray:
        people = sightings.compress(sightings["track"] != BALL_TRACK)
        tracks, rows = np.unique(people["track"], return_inverse=True)
        people["track"] = np.array([self._aliases.get(track, track) for track in tracks.tolist()], int)[rows]
        return people

    def _named_in(self, windows: range) -> np.ndarray:
        """Those of the last call's windows that come again are not read again."""
        known = {window: self._named[window] for window in windows if window in self._named}
        unread = [window for window in windows if window not in known]
        self._named = known | dict(zip(unread, map(self._name, self._work.each(self._work.fused, unread)), strict=True))
        return joined(map(self._named.__getitem__, windows), NAMED)

    def _name(self, sightings: np.ndarray) -> np.ndarray:
        people = self._people_in(sightings)
        named = records(NAMED, self._people.of(people), **{name: people[name] for name in _DRAWN_FROM})
        return named.compress(named["id"] > 0)

    def _tracks(self, sightings: np.ndarray, reaches: np.ndarray) -> Iterator[np.ndarray]:
        placed = sightings.compress(sightings["track"] > 0)
        for _, rows in groups(placed["id"]):
            own = placed.take(rows)
            points = path(own, spreads_of(own), self._rate, reaches[own["camera"]].max())
            yield records(TRACK_ROW, points, number=own["number"][0], **_labels(own[0]))


def _boxes(sightings: np.ndarray, frames: list[np.ndarray], reaches: np.ndarray) -> Iterator[np.ndarray]:
    for _, rows in groups(sightings["id"] * len(frames) + sightings["camera"]):
        own = sightings.take(rows)
        camera = own["camera"][0]
        yield records(BOX_ROW, boxes_on_frames(own, frames[camera], reaches[camera]), camera=camera, **_labels(own[0]))


def _labels(sighting: np.void) -> dict[str, int]:
    return {name: sighting[name] for name in ("id", "team", "role")}
