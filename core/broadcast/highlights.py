"""Joining crowd events and the replays that follow them into ranked highlights.

The timings are those of real broadcasts, from the shots of SoccerNet-v2 (Deliège et al. 2021).
"""

from dataclasses import dataclass

import numpy as np

from ..match.spec import Match
from ..match.timeline import period_at
from ..store.tables import SCORED
from .index import Index

BUILD_UP = 10.0  # Seconds shown before the action,
AFTERMATH = 4.0  # and after a cheer that no replay follows.
CUT_AWAY = 4.0  # The main camera is left about this long after the action.
REPLAY_WAIT = 45.0  # Nineteen in twenty goals are replayed by then.
NEXT_REPLAY = 20.0
LONGEST = 120.0
GOAL_REPLAYS = 25.0  # Seconds of replay that a goal gets. A foul gets seven.
LEAST_PLAY = 1.0  # Seconds of live play in the build-up.
CROWD_WEIGHT, REPLAY_WEIGHT = 0.7, 0.8


@dataclass
class _Moment:
    action: float
    end: float
    cheer: float = 0.0
    replayed: float = 0.0

    @property
    def score(self) -> float:
        """Either sign alone goes far; both together go furthest."""
        return 1 - (1 - CROWD_WEIGHT * self.cheer) * (1 - REPLAY_WEIGHT * min(self.replayed / GOAL_REPLAYS, 1))


def find_highlights(index: Index, match: Match) -> np.ndarray:
    """`SCORED` rows in time order, none overlapping."""
    moments = [
        _Moment(start, end + AFTERMATH, score)
        for start, end, score in index.cheers.tolist()
        if _is_play(index, start) and not _seconds_within(index.replays, start - 1, start + 1) > 1.5
    ]
    for start, end, _ in index.replays.tolist():
        if moment := _replayed_moment(index, moments, start):
            moment.end, moment.replayed = end, moment.replayed + end - start
    playing = period_at(match, np.array([moment.action for moment in moments])) > 0
    moments = sorted((moment for moment, kept in zip(moments, playing, strict=True) if kept), key=lambda m: m.action)
    return _joined([(_opening(index, each.action), _closing(index, each), each.score) for each in moments])


def _replayed_moment(index: Index, moments: list[_Moment], start: float) -> _Moment | None:
    """The moment that a replay shows. One that nobody cheered is added: it ended the last wide shot of play."""
    waiting = [
        moment
        for moment in moments
        if 0 <= start - moment.action < LONGEST
        and (start - moment.action < REPLAY_WAIT * (not moment.replayed) or start - moment.end < NEXT_REPLAY)
    ]
    if waiting:
        return max(waiting, key=lambda moment: moment.action)
    shots = index.shots
    wide = shots[(shots["shot_class"] == "long") & ~shots["replay"] & (shots["start"] < start)]
    if not len(wide) or start - wide["end"][-1] > REPLAY_WAIT:
        return None
    action = max(wide["end"][-1] - CUT_AWAY, wide["start"][-1])
    if not _is_play(index, action):
        return None
    moments.append(_Moment(action, start))
    return moments[-1]


def _is_play(index: Index, time: float) -> bool:
    """Adverts and studios show no live pitch, or have no crowd under them. A feed is judged by what it has."""
    shots, seconds, start, end = index.shots, index.seconds, time - BUILD_UP, time + 2
    play = shots[np.isin(shots["shot_class"], ("long", "medium")) & ~shots["replay"]]
    if _seconds_within(shots, start, end) and _seconds_within(play, start, end) < LEAST_PLAY:
        return False
    crowd = seconds["label"] != "other"
    near = crowd[(seconds["time"] >= start - BUILD_UP) & (seconds["time"] < end)]
    return bool(not len(near) or crowd.mean() < 0.3 or near.mean() >= 0.5)


def _opening(index: Index, action: float) -> float:
    """The build-up, short of any replay, graphic or break that comes before it."""
    shots = index.shots
    foreign = shots[shots["replay"] | (shots["shot_class"] == "graphic")]
    first = min(shots["start"].min(initial=np.inf), index.seconds["time"].min(initial=np.inf))
    return max(action - BUILD_UP, first, foreign["end"][foreign["end"] < action - 2].max(initial=-np.inf))


def _closing(index: Index, moment: _Moment) -> float:
    return min(moment.end, max(index.shots["end"].max(initial=0), index.seconds["time"].max(initial=0) + 1))


def _joined(rows: list[tuple[float, float, float]]) -> np.ndarray:
    joined = rows[:1]
    for start, end, score in rows[1:]:
        if start < joined[-1][1]:
            joined[-1] = (joined[-1][0], max(joined[-1][1], end), max(joined[-1][2], score))
        else:
            joined.append((start, end, score))
    return np.array(joined, SCORED)


def _seconds_within(rows: np.ndarray, start: float, end: float) -> float:
    return float((rows["end"].clip(start, end) - rows["start"].clip(start, end)).sum())
