"""The course of play in one period: the ball's flights, its stoppages, and which team has it."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from ..match.spec import Match
from ..records import groups, records
from ..store.marks import NO_TEAM
from .ball_path import BallPath
from .digest import Digest
from .flights import flights_of
from .stoppages import Pace, is_stopped, outs_of, stoppages_of

SPELL = np.dtype([("start", "f8"), ("end", "f8"), ("period", "i1"), ("team", "i1")], align=True)
CONTROL = 0.5  # Seconds on the ball that win it for a team. A shorter touch does unless an opponent has it next.
UNSEEN = 10.0  # Seconds without the ball, after which nobody is known to have it.


@dataclass(frozen=True)
class Course:
    period: int
    ball: BallPath
    shapes: np.ndarray
    outs: np.ndarray  # Those from open play.
    stoppages: np.ndarray
    flights: np.ndarray  # Likewise.

    def possession(self) -> np.ndarray:
        """`SPELL` rows. A team has the ball from when it controls it until the other does, or play stops."""
        flights, times = self.flights, self.ball.times
        controlled = (flights["start"] - flights["taken"] >= CONTROL) | (
            flights["receiver_team"] != 1 - flights["team"]
        )
        won = flights[controlled | np.isin(flights["start"], self.stoppages[:, 1])]
        lost = np.flatnonzero(np.diff(times) > UNSEEN)
        ends = np.concatenate([self.stoppages[:, 0], times[lost] + UNSEEN, times[-1:] + 1 / self.ball.rate])
        restart = np.append(-np.inf, self.stoppages[:, 1])[np.searchsorted(self.stoppages[:, 1], won["start"], "right")]
        edges = np.concatenate([np.maximum(won["taken"], restart), ends])
        order = np.argsort(edges, kind="stable")
        edges, teams = edges[order], np.append(won["team"], np.full(len(ends), NO_TEAM))[order]
        changes = np.diff(teams, prepend=NO_TEAM) != 0
        spells = records(SPELL, start=edges[changes][:-1], end=edges[changes][1:], team=teams[changes][:-1])
        return records(SPELL, spells[spells["team"] != NO_TEAM], period=self.period)


def courses_of(digest: Digest, match: Match) -> Iterator[Course]:
    """One for each period in which the ball was tracked."""
    for period, rows in groups(digest.contacts["period"]):
        ball, shapes = BallPath(digest.contacts[rows], match.rate), digest.shapes[digest.shapes["period"] == period]
        outs = outs_of(ball, match.pitch)
        flights = flights_of(ball, outs)
        stoppages = stoppages_of(ball, outs, flights, Pace.of(shapes, match.rate), match.pitch)
        in_play = flights[~is_stopped(stoppages, flights["start"])]
        yield Course(period, ball, shapes, np.intersect1d(outs, stoppages[:, 0]), stoppages, in_play)
