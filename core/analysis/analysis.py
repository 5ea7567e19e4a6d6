"""What is known of a whole match from its digest."""

from dataclasses import replace
from functools import cached_property

import numpy as np
import pyarrow as pa

from ..match.spec import Match
from ..match.timeline import Span
from ..store.marks import MARK, NO_TEAM, TEAMS, in_teams, marks_of
from ..store.pieces import pieces_of, ticks_of, times_of
from .course import SPELL, Course, courses_of
from .digest import READ_AT_ONCE, Digest, Tracks, read_digest
from .directions import directions_of
from .event_table import event_table
from .events import EVENT, events_of
from .offside import offside_candidates, open_passes
from .stoppages import is_stopped
from .strides import with_gaps_crossed


class Analysis:
    def __init__(self, digest: Digest, match: Match, span: Span) -> None:
        self.digest = replace(digest, strides=with_gaps_crossed(digest.strides, match.rate))
        self.match, self.span = match, span
        self.directions = directions_of([digest.lean])

    @staticmethod
    def read(tracks: Tracks, match: Match, span: Span) -> "Analysis":
        return Analysis(read_digest(tracks, ticks_of(span, match.rate), match), match, span)

    @property
    def nbytes(self) -> int:
        """With room for the ball's path."""
        return self.digest.nbytes + 3 * self.digest.contacts.nbytes

    @cached_property
    def has_teams(self) -> bool:
        return bool(in_teams(self.digest.strides)["period"].any())

    @cached_property
    def has_play(self) -> bool:
        """Whether the ball and teams were tracked together, without which nothing is known of events."""
        return bool((self.digest.contacts["team"] != NO_TEAM).any())

    @property
    def periods(self) -> dict[int, Span]:
        """Those with any time in the result, cut to it."""
        listed = [Span(period.start, period.end) for period in self.match.periods] or [self.span]
        spans = {number: span.cut_to(self.span) for number, span in enumerate(listed, 1)}
        return {number: span for number, span in spans.items() if span.start < span.end}

    def possession(self, span: Span) -> pa.Table:
        """The spells that overlap the span, cut to it."""
        spells = self._spells[(self._spells["end"] > span.start) & (self._spells["start"] < span.end)]
        edges = {name: spells[name].clip(*span).round(3) for name in ("start", "end")}
        return pa.table({**edges, "period": spells["period"], "team": pa.array(TEAMS).take(spells["team"])})

    def owners(self, times: np.ndarray) -> np.ndarray:
        """The team that has the ball at each time."""
        spell = np.searchsorted(self._spells["end"], times + 1e-6)
        starts, teams = np.append(self._spells["start"], np.inf), np.append(self._spells["team"], NO_TEAM)
        return np.where(starts[spell] <= times + 1e-6, teams[spell], NO_TEAM)

    def is_stopped(self, period: int, times: np.ndarray) -> np.ndarray:
        stoppages = next((course.stoppages for course in self._courses if course.period == period), np.zeros(0))
        return is_stopped(stoppages, times)

    def events(self, tracks: Tracks) -> pa.Table:
        """The tracks are read again for where everyone stood at each pass."""
        found, passes = [np.zeros(0, EVENT)], [np.zeros(0, EVENT)]
        for course in self._courses:
            found.append(events_of(course, self.directions[course.period], self.match))
            passes.append(open_passes(found[-1], course.stoppages[:, 1], self.match))
        played = np.concatenate(passes)
        marks = self._marks_at(tracks, np.round(played["start"] * self.match.rate))
        return event_table(
            np.concatenate([*found, offside_candidates(played, marks, self.directions, self.match.rate)])
        )

    @cached_property
    def _courses(self) -> list[Course]:
        return list(courses_of(self.digest, self.match)) if self.has_play else []

    @cached_property
    def _spells(self) -> np.ndarray:
        return np.concatenate([np.zeros(0, SPELL), *(course.possession() for course in self._courses)])

    def _marks_at(self, tracks: Tracks, ticks: np.ndarray) -> np.ndarray:
        parts, rate = [np.zeros(0, MARK)], self.match.rate
        for piece in pieces_of(ticks_of(self.span, rate), rate, READ_AT_ONCE):
            if ((ticks >= piece.start) & (ticks < piece.stop)).any():
                rows = tracks(*times_of(piece, rate))
                parts.append(marks_of(rows.filter(np.isin(rows["frame"], ticks))))
        return np.concatenate(parts)
