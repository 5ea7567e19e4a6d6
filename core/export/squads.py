"""What the tracking formats share: who plays, the periods in ticks, and the rows within them."""

from collections.abc import Iterator
from typing import Any

import numpy as np

from ..analysis.digest import pieces_of, ticks_of, times_of
from ..drawing.marks import marks_of
from ..errors import InputError
from ..store import Result

MOST_PERIODS = 4
NO_NUMBER = 0  # Both formats demand one.


class Squads:
    def __init__(self, result: Result) -> None:
        self.result, self.match, self.analysis = result, result.match, result.analysis()
        self.people: list[dict[str, Any]] = result.stats().people.to_pylist()
        self.players = [person for person in self.people if person["team"]]
        if not self.players:
            raise InputError(
                "this format needs teams and metres, and the result has no players with both; use csv or mot"
            )
        self.periods = {number: ticks_of(span, self.match.rate) for number, span in self.analysis.periods.items()}
        if max(self.periods) > MOST_PERIODS:
            raise InputError(f"this format names {MOST_PERIODS} periods, and the match has more; export it as csv")

    def team_name(self, key: str) -> str:
        return getattr(self.match.teams, key).name or f"Team {key.upper()}"

    def attacks_right(self, period: int, key: str) -> bool:
        return self.analysis.directions[period, "ab".index(key)] > 0

    def pieces(self) -> Iterator[tuple[int, range, np.ndarray]]:
        """The period, ticks and marks of each minute of play."""
        for period, ticks in self.periods.items():
            for piece in pieces_of(ticks, self.match.rate):
                yield period, piece, marks_of(self.result.tracks(*times_of(piece, self.match.rate)))
