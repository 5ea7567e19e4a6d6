"""Whom a picture shows."""

from dataclasses import dataclass

import numpy as np

from ..store.marks import TEAMS
from ..store.tables import BALL, GOALKEEPER


@dataclass(frozen=True)
class Who:
    """Everyone, one team or one person. Both methods take any rows with the fields of `WHO`."""

    team: str | None = None
    id: int | None = None

    def shown(self, rows: np.ndarray) -> np.ndarray:
        """The ball stays with a team, since it gives the shape its meaning."""
        if self.team is not None:
            rows = rows[(rows["team"] == TEAMS.index(self.team)) | (rows["role"] == BALL)]
        return rows if self.id is None else rows[rows["id"] == self.id]

    def counts(self, rows: np.ndarray) -> np.ndarray:
        """Whether each row belongs in a heat map. Referees and the ball do only when asked for by id."""
        chosen = rows["role"] <= GOALKEEPER if self.id is None else rows["id"] == self.id
        return chosen if self.team is None else chosen & (rows["team"] == TEAMS.index(self.team))
