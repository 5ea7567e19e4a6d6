"""An endless supply of hard training scenes, made from a few labelled stills."""

import cv2
import numpy as np

from ...core.boxes import BALL, PERSON, areas, centres, feet, intersections
from .clutter import draw_ball, draw_clutter
from .cutouts import cut_out_people
from .dataset import Still
from .filming import refilm

SIZE = np.array([192, 128])
HEIGHTS = (15, 84)
# Shown as background, so that the limbs of someone too large for this scale do not pass for people.
GIANT_HEIGHTS = (125, 260)
MAX_ENLARGEMENT = 2.2


class SceneMaker:
    def __init__(self, stills: list[Still]) -> None:
        self.stills = [still for still in stills if len(still.boxes)]
        self.halves = [cv2.resize(s.pixels, None, fx=0.5, fy=0.5, interpolation=cv2.INTER_AREA) for s in self.stills]
        self.cutouts = [cutout for still in self.stills for cutout in cut_out_people(still)]
        heights = np.concatenate([still.boxes[still.kinds == PERSON, 3] for still in self.stills])
        self.smallest_trusted = 0.7 * np.median(heights)

    def make(self, random: np.random.Generator) -> tuple[Still, np.ndarray]:
        """A scene, and for each box whether its edges are exact enough to learn from."""
        giant = random.random() < 0.04
        scene, trust, height = self._crop(random, giant)
        if not giant:
            draw_clutter(scene.pixels, height, random)
            for _ in range(random.integers(0, 5) if self.cutouts else 0):
                self._paste_person(scene, height * random.uniform(0.85, 1.15), random)
            if height > 24 and random.random() < 0.3:
                _add(scene, draw_ball(scene.pixels, height * random.uniform(0.11, 0.17), random), BALL)
        scene.pixels = refilm(scene.pixels, random)
        return scene, np.concatenate([trust, np.ones(len(scene.boxes) - len(trust), bool)])

    def _crop(self, random: np.random.Generator, giant: bool) -> tuple[Still, np.ndarray, float]:
        index = random.integers(len(self.stills))
        still = self.stills[index]
        subject = random.integers(len(still.boxes))
        if BALL in still.kinds and random.random() < 0.12:
            subject = random.choice(np.flatnonzero(still.kinds == BALL))
        focus = centres(still.boxes)[subject]
        if random.random() < 0.25:
            focus = random.uniform((0, 0), still.pixels.shape[1::-1])
        height = _height_near(still, focus)
        wanted = np.exp(random.uniform(*np.log(GIANT_HEIGHTS if giant else HEIGHTS)))
        scale = min(wanted / height, 4 if giant else MAX_ENLARGEMENT)
        warp = _random_warp(scale, focus, random)
        source, shrink = (self.halves[index], 2) if scale < 0.6 else (still.pixels, 1)
        # OpenCV puts whole coordinates at pixel centres; boxes put them at pixel corners.
        linear = warp[:, :2] * shrink
        matrix = np.column_stack([linear, warp[:, 2] + linear.sum(axis=1) / 2 - 0.5])
        pixels = cv2.warpAffine(source, matrix, SIZE.tolist(), borderValue=random.integers(0, 130, 3).tolist())
        boxes = _warp_boxes(still.boxes, warp)
        shown = intersections(boxes, np.array([[0, 0, *SIZE]]))[:, 0] > 0
        # A labeller's slip of a pixel or two is a large share of a small box.
        trust = (still.boxes[shown, 3] >= self.smallest_trusted) | (still.kinds[shown] == BALL)
        return Still(pixels, boxes[shown], still.kinds[shown]), trust, height * scale

    def _paste_person(self, scene: Still, height: float, random: np.random.Generator) -> None:
        person = self.cutouts[random.integers(len(self.cutouts))].dressed(random)
        width = height * person.shape[1] / person.shape[0] * random.uniform(0.85, 1.25)
        size = np.maximum(np.round([width, height]), 3).astype(int)
        others = scene.boxes[scene.kinds == PERSON]
        foot = random.uniform((0, height / 2), SIZE + (0, height / 3))
        if len(others) and random.random() < 0.5:
            foot = random.choice(feet(others)) + height * random.normal((0, 0.1), (0.35, 0.25))
        box = np.concatenate([np.round(foot - size * (0.5, 1)), size])
        if _can_stand(scene, box):
            _blend(scene.pixels, cv2.resize(person, size.tolist(), interpolation=cv2.INTER_AREA), box.astype(int))
            _add(scene, box, PERSON)


def _height_near(still: Still, point: np.ndarray) -> float:
    people = still.boxes[still.kinds == PERSON]
    if not len(people):
        return 7 * float(still.boxes[0, 3])
    return float(people[np.argmin(np.abs(centres(people) - point) @ (0.2, 1)), 3])


def _random_warp(scale: float, focus: np.ndarray, random: np.random.Generator) -> np.ndarray:
    angle = random.normal(0, 0.05 if random.random() < 0.7 else 0.18)
    turn = np.array([[np.cos(angle), -np.sin(angle)], [np.sin(angle), np.cos(angle)]])
    linear = turn * (scale * np.exp(random.normal(0, 0.12)) * random.choice([-1, 1]), scale)
    return np.column_stack([linear, SIZE * random.uniform(0.1, 0.9, 2) - linear @ focus])


def _warp_boxes(boxes: np.ndarray, warp: np.ndarray) -> np.ndarray:
    # A turned person fills an ellipse, not the corners of the turned box.
    sizes = np.sqrt(boxes[:, 2:] ** 2 @ (warp[:, :2] ** 2).T)
    return np.hstack([centres(boxes) @ warp[:, :2].T + warp[:, 2] - sizes / 2, sizes])


def _can_stand(scene: Still, box: np.ndarray) -> bool:
    """Whether the box is in the scene, hides nobody, and has even ground, not a crowd, under it."""
    if intersections(box[None], np.array([[0, 0, *SIZE]]))[0, 0] < 0.5 * box[2] * box[3]:
        return False
    hidden = intersections(scene.boxes, box[None])[:, 0] / areas(scene.boxes)
    u, v = np.clip(feet(box[None])[0].astype(int), 6, SIZE - 6)
    ground = scene.pixels[v - 1 : v + 4, u - 6 : u + 6, 1]
    return bool(hidden.max(initial=0) < 0.7 and (hidden.any() or ground.std() < 22))


def _blend(scene: np.ndarray, person: np.ndarray, box: np.ndarray) -> None:
    (left, top), (right, bottom) = np.maximum(box[:2], 0), np.minimum(box[:2] + box[2:], SIZE)
    person = person[top - box[1] : bottom - box[1], left - box[0] : right - box[0]]
    patch = scene[top:bottom, left:right]
    patch[:] = np.clip(patch + person[..., 3:] * (person[..., :3] - patch), 0, 255)


def _add(scene: Still, box: np.ndarray, kind: int) -> None:
    scene.boxes = np.vstack([scene.boxes, box])
    scene.kinds = np.append(scene.kinds, kind)
