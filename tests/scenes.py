"""Scripted scenes through the tracker and the second pass, with no pictures and no Ray."""

from dataclasses import dataclass, replace

import numpy as np
from touchline.core.boxes import BALL
from touchline.core.match.spec import Match
from touchline.core.match.timeline import Span
from touchline.core.observations import FRAME, OBSERVATION, WINDOW
from touchline.core.records import records
from touchline.core.teams.clustering import TeamFinder
from touchline.core.tracking.finishing import Finisher
from touchline.core.tracking.fusion import Fuser
from touchline.core.tracking.stretches import stretches
from touchline.core.tracking.view import View
from touchline.lab.simulator import rig
from touchline.lab.simulator.play import FORMATION

CAMERA = rig(1, size=(3840, 2160))[0].model
WHITE, RED, YELLOW, BLUE, BLACK = (235, 235, 235), (40, 30, 200), (30, 215, 235), (220, 170, 30), (25, 25, 25)
GRASS, PALE, DARK = (50, 130, 70), (150, 175, 225), (45, 60, 95)
RATE = 10


@dataclass
class Person:
    route: list  # Rows of time, x, y. They are in view from the first time to the last,
    kit: tuple = WHITE
    skin: tuple = PALE
    number: int = -1
    hidden: tuple = (0, 0)  # but for this while.

    def at(self, time):
        times, *axes = np.transpose(self.route)
        sway = 0.3 * np.sin(1.3 * time + sum(self.route[0]) + np.array([0, 2]))
        return np.array([np.interp(time, times, axis) for axis in axes]) + sway

    def shows(self, time):
        return self.route[0][0] <= time <= self.route[-1][0] and not self.hidden[0] < time < self.hidden[1]


def line_up(start, end, turned=1):
    """White from the left, then red, their goalkeepers and the referee, all near their places."""
    homes = np.vstack([FORMATION, -FORMATION, [(-0.9, 0), (0.9, 0), (0, 0.05)]]) * (52.5, 34) * turned
    kits = [WHITE] * 10 + [RED] * 10 + [YELLOW, BLUE, BLACK]
    skins = np.random.default_rng(0).uniform(DARK, PALE, (len(kits), 3))
    return [Person([(start, *home), (end, *home + 1)], *worn) for home, *worn in zip(homes, kits, skins, strict=True)]


def moved(person, route, **changes):
    return replace(person, route=route, **changes)


class Filmed:
    """`balls(time)` gives rows of x, y, z and score. The finished rows are `tracks`, the live ones `online`.

    Beyond x = `boxes_from`, people are seen as by a camera that gives boxes only.
    """

    def __init__(self, people, seconds, balls=lambda time: [], periods=(), coloured=True, boxes_from=np.inf):
        match = Match(rate=RATE, periods=list(periods), cameras=[{"name": "one", "source": "one.mp4"}])
        view, fuser, finder = View(0, CAMERA, match.pitch, coloured), Fuser(match, 0), TeamFinder(match)
        random, self._windows = np.random.default_rng(0), []
        for frames in np.arange(seconds * RATE).reshape(-1, round(WINDOW * RATE)):
            seen = [each for n in frames for each in (_people(people, n, random), _balls(balls(n / RATE), n))]
            sightings = view.sightings(np.concatenate(seen, dtype=OBSERVATION))
            sightings["kit_trust"][sightings["position"][:, 0] > boxes_from] = 0
            finder.add(sightings)
            searched = records(FRAME, frame=frames, time=frames / RATE, searched=True)
            teams = finder.model()
            self._windows.append((searched, fuser.fuse(sightings, (frames[-1] + 1) / RATE, teams)))
        windows = range(len(self._windows))
        rows = Finisher(match, self, windows, finder.model(final=True)).rows
        self.tracks = np.concatenate([stretch.tracks for stretch in stretches(rows, match, self, Span(), windows)])
        self.online = np.concatenate([fused.online for _, fused in self._windows])

    def row(self, person, time, rows=None):
        rows = self.tracks if rows is None else rows
        rows = rows[(rows["frame"] == round(time * RATE)) & (rows["id"] > 0)]
        distances = np.linalg.norm(rows["position"] - person.at(time), axis=1)
        assert distances.min() < 1
        return rows[distances.argmin()]

    def ids(self, person, *times):
        return {self.row(person, time)["id"] for time in times}

    def each(self, read, windows):
        return map(read, windows)

    def fused(self, window):
        return self._windows[window][1].sightings.copy()

    def aliases(self, window):
        return self._windows[window][1].aliases

    def frames(self, camera, window):
        return self._windows[window][0]


def _people(people, frame, random):
    shown = [person for person in people if person.shows(frame / RATE)]
    if not shown:
        return np.zeros(0, OBSERVATION)
    places = np.array([person.at(frame / RATE) for person in shown])
    sizes = CAMERA.person_heights(places)[:, None] * (0.4, 1)
    boxes = np.hstack([CAMERA.to_image(places) - sizes * (0.5, 1), sizes]) + random.normal(0, 0.5, (len(shown), 4))
    colours = [[each.kit, each.kit, GRASS, GRASS, BLACK, BLACK, *[each.skin] * 3] for each in shown]
    numbers = np.array([person.number for person in shown])
    return records(
        OBSERVATION,
        box=boxes,
        score=0.85,
        frame=frame,
        time=frame / RATE,
        colours=(colours + random.normal(0, 8, np.shape(colours))).clip(0, 255),
        number=numbers,
        certainty=0.95 * (numbers >= 0) * (frame % 5 == 0),
    )


def _balls(rows, frame):
    if not len(rows):
        return np.zeros(0, OBSERVATION)
    x, y, z, scores = np.transpose(rows)
    centres, tops = (CAMERA.to_image(np.column_stack([x, y]), z + up) for up in (0.11, 0.41))
    sizes = np.linalg.norm(tops - centres, axis=1, keepdims=True) * (1, 1)
    boxes = np.hstack([centres - sizes / 2, sizes])
    return records(OBSERVATION, box=boxes, score=scores, kind=BALL, frame=frame, time=frame / RATE)
