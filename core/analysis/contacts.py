"""The ball at each tick, with the player nearest to it."""

import numpy as np

from ..records import records
from ..store.marks import NO_TEAM, WHO, in_teams, places_of
from ..store.tables import BALL

CONTACT = np.dtype(
    [
        ("frame", "i4"),
        ("period", "i1"),
        ("observed", "?"),
        *WHO,
        ("position", "f4", 2),
        ("distance", "f4"),
        ("rival", "f4"),
    ],
    align=True,
)


def contacts_of(marks: np.ndarray) -> np.ndarray:
    """Within the periods. `id`, `team` and `role` are the player's. `rival` is the nearest opponent's distance."""
    ball = marks.compress((marks["role"] == BALL) & (marks["period"] > 0))
    rows = records(CONTACT, ball, team=NO_TEAM, distance=np.inf, rival=np.inf)
    players = in_teams(marks)
    players = players.compress(np.isin(players["frame"], ball["frame"]))
    tick = np.searchsorted(ball["frame"], players["frame"])
    distance = np.abs(places_of(players) - places_of(ball)[tick]).astype(np.float32)
    np.minimum.at(rows["distance"], tick, distance)
    nearest = distance == rows["distance"][tick]
    for name, _ in WHO:
        rows[name][tick[nearest]] = players[name][nearest]
    opposed = players["team"] != rows["team"][tick]
    np.minimum.at(rows["rival"], tick[opposed], distance[opposed])
    return rows
