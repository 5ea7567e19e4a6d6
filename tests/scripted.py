"""Results whose play is scripted, for the tests of corrections, statistics, events and exports."""

import numpy as np
from serving import NASTY
from touchline.core.match.spec import parse_match
from touchline.core.store import open_result
from touchline.lab.simulator import Play
from touchline.lab.simulator.results import TrueResult

HALVES = [{"start": 1, "end": 9}, {"start": 12, "end": 20}]


def result_of(path, seconds, play=None, change=lambda rows: rows, ball=True, given=None, **keys):
    teams = {"a": {"name": NASTY, "colour": "#2050e0"}, "b": {"name": "City", "colour": "#e02030"}}
    match = parse_match({"teams": teams, "cameras": [{"name": "wide", "source": "wide.mp4"}], **keys}, "")
    TrueResult(path, match, play, ball, change).finish(seconds, **(given or {}))
    return open_result(path)


def changing_ends(at, first_turned=False):
    def change(rows):
        rows["position"][(rows["frame"] >= at * 25) != first_turned] *= -1
        return rows

    return change


class Scripted(Play):
    """Everyone stands in two 4-4-2s, team a on the left. `ball` and `moves`, by id, list (time, x, y)."""

    def __init__(self, ball, moves=None):
        super().__init__()
        side = [(-35, y) for y in (-21, -7, 7, 21)] + [(-20, y) for y in (-24, -9, 9, 24)] + [(-6, -12), (-6, 12)]
        self.homes = np.array([*side, *-np.array(side), (-49, 5), (49, -5), (0, 20), (-25, 35), (25, -35)], float)
        self._ball, self._moves = ball, moves or {}

    def people(self, time):
        places = self.homes.copy()
        for person, path in self._moves.items():
            places[person - 1] = _along(path, time)
        return places

    def ball(self, time):
        return _along(self._ball, time)


def _along(path, time):
    times, *axes = np.array(path, float).T
    return np.array([np.interp(time, times, axis) for axis in axes])
