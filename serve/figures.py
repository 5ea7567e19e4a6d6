"""Basic statistics, from one position a second so that jitter adds little distance."""

import numpy as np

from ..core.drawing.marks import BALL, ROLES, TEAMS, UNREAD
from ..core.match.timeline import Span
from ..core.records import groups
from .describing import TEAM_KEYS
from .schemas import PersonFigures, Stats, TeamFigures

FASTEST = 12.0  # Metres a second. A faster step is a fault in the track, not a run.


def stats_of(samples: np.ndarray, rate: float, span: Span) -> Stats:
    samples = samples[(samples["period"] > 0) & (samples["role"] != BALL)]
    people = [_figures(samples[rows], rate) for _, rows in groups(samples["id"])]
    sides = {key: [person.distance_m for person in people if person.team == key] for key in TEAM_KEYS}
    teams = {key: TeamFigures(ids=len(own), distance_m=round(sum(own), 1)) for key, own in sides.items()}
    return Stats(start=span.start, end=span.end, people=people, teams=teams)


def _figures(own: np.ndarray, rate: float) -> PersonFigures:
    step, last = round(rate), own[-1]
    speeds = np.linalg.norm(np.diff(own["position"].astype(float), axis=0), axis=1) * rate / step
    run = (np.diff(own["frame"]) == step) & (speeds <= FASTEST)
    seen = speeds[run & own["observed"][1:] & own["observed"][:-1]]
    return PersonFigures.model_validate(
        {
            "id": int(last["id"]),
            "role": ROLES[last["role"]],
            "team": TEAMS[last["team"]],
            "number": None if last["number"] == UNREAD else int(last["number"]),
            "seconds": round(len(own) * step / rate, 1),
            "observed": round(own["observed"].mean(), 3),
            "distance_m": round(speeds[run].sum() * step / rate, 1),
            "top_speed": round(seen.max(), 2) if len(seen) else None,
        }
    )
