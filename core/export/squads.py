"""What the tracking formats share: who plays, the periods in ticks, and the rows within them."""

from collections.abc import Iterator
from typing import Any

import numpy as np

from ..errors import InputError
from ..match.timeline import Span
from ..store import Result
from ..store.marks import NO_TEAM, marks_of
from ..store.pieces import pieces_of, ticks_of, times_of
from ..store.tables import GOALKEEPER
from ..teams.model import TEAM_KEYS

MOST_PERIODS = 4
NO_NUMBER = 0  # Both formats demand one.
# They demand two teams too. Where no player has one, everyone is in the first of these.
NO_TEAMS = {"unknown": "Players of both teams", "empty": "Nobody"}


class Squads:
    def __init__(self, result: Result) -> None:
        self.result, self.match, self.analysis = result, result.match, result.analysis()
        self.people: list[dict[str, Any]] = result.stats().people.to_pylist()
        self.has_teams, self.keys = self.analysis.has_teams, TEAM_KEYS if self.analysis.has_teams else tuple(NO_TEAMS)
        self.sides = (0 if self.has_teams else NO_TEAM, 1)  # The `team` in marks of those under each key.
        self.players = [
            person | {"team": person["team"] or self.keys[0]}
            for person in self.people
            if person["role"] != "referee" and (person["team"] or not self.has_teams)
        ]
        if not self.players:
            raise InputError("this format needs metres, and the result has no players with them; use csv or mot")
        self.periods = {number: ticks_of(span, self.match.rate) for number, span in self.analysis.periods.items()}
        if max(self.periods) > MOST_PERIODS:
            raise InputError(f"this format names {MOST_PERIODS} periods, and the match has more; export it as csv")

    def as_played(self, period: int) -> range:
        """The ticks from the period's kick-off, even where the result begins later, to the last that it holds."""
        if not self.match.periods:
            return self.periods[period]
        whole = ticks_of(Span(**dict(self.match.periods[period - 1])), self.match.rate)
        return range(whole.start, self.periods.get(period, whole).stop)

    def team_name(self, key: str) -> str:
        return NO_TEAMS.get(key) or self.match.teams.name_of(key)

    def attacks_right(self, period: int, key: str) -> bool:
        return self.analysis.directions[period, TEAM_KEYS.index(key)] > 0

    def pieces(self) -> Iterator[tuple[int, range, np.ndarray]]:
        """The period, ticks and marks of each minute of play."""
        for period, ticks in self.periods.items():
            for piece in pieces_of(ticks, self.match.rate):
                yield period, piece, marks_of(self.result.tracks(*times_of(piece, self.match.rate)))


def caveat_of(result: Result) -> str | None:
    """What became of the players who have no team."""
    analysis = result.analysis()
    strides = analysis.digest.strides
    ids = np.unique(
        strides["id"][(strides["team"] == NO_TEAM) & (strides["role"] <= GOALKEEPER) & (strides["period"] > 0)]
    )
    if not analysis.has_teams:
        return "no teams are known, so all players are listed as one, with no direction of attack"
    listed = ", ".join(map(str, ids[:10])) + f" and {len(ids) - 10} more" * (len(ids) > 10)
    return f"players with no team are left out (ids: {listed}); give them one in the viewer" if len(ids) else None
