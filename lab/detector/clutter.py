"""Things on a pitch that are not people, drawn into training scenes."""

import string

import cv2
import numpy as np

from .cutouts import random_colour


def draw_clutter(scene: np.ndarray, person_height: float, random: np.random.Generator) -> None:
    """Paint lines, lettering, flags and posts, sized as they would be beside such a person."""
    for draw, chance in ((_line, 0.3), (_arc, 0.15), (_lettering, 0.12), (_flag, 0.25), (_post, 0.1)):
        if random.random() < chance:
            draw(scene, random.uniform((0, 0), scene.shape[1::-1]), person_height, random)


def draw_ball(scene: np.ndarray, diameter: float, random: np.random.Generator) -> np.ndarray:
    """Paint a ball lit from above, at times smeared by its speed, and return its box."""
    reach = int(diameter) + 3
    corner = random.integers(0, np.array(scene.shape[1::-1]) - 2 * reach)
    centre = reach + random.uniform(-0.5, 0.5, 2)
    smear = random.normal(0, (0.3, 0.1)) * diameter * (random.random() < 0.4)
    y, x = np.mgrid[: 2 * reach, : 2 * reach] + 0.5
    path = centre + np.linspace(-1, 1, 4)[:, None] * smear
    alpha = np.mean([np.clip(diameter / 2 + 0.5 - np.hypot(x - u, y - v), 0, 1) for u, v in path], axis=0)
    light = np.clip(0.85 - random.uniform(0.2, 0.8) * (y - centre[1]) / diameter, 0.3, 1)
    light *= 1 - random.uniform(0, 0.35) * random.random(light.shape) ** 2
    colour = (60, 225, 245) if random.random() < 0.1 else random.uniform(225, 255, 3)
    patch = scene[corner[1] : corner[1] + 2 * reach, corner[0] : corner[0] + 2 * reach]
    patch[:] = patch + alpha[..., None] * (light[..., None] * colour - patch)
    size = diameter + np.abs(smear)
    return np.concatenate([corner + centre - size / 2, size])


def _paint(random: np.random.Generator) -> list[float]:
    return (random.uniform(160, 245) + random.uniform(-10, 10, 3)).tolist()


def _stroke(scene: np.ndarray, start: np.ndarray, end: np.ndarray, colour: list[float], width: float) -> None:
    ends = np.array([start, end]).astype(int).tolist()
    cv2.line(scene, ends[0], ends[1], colour, max(1, round(width)), cv2.LINE_AA)


def _line(scene: np.ndarray, at: np.ndarray, height: float, random: np.random.Generator) -> None:
    for _ in range(random.integers(1, 3)):
        _stroke(scene, at, at + random.normal(0, 150, 2), _paint(random), height * random.uniform(0.02, 0.08))


def _arc(scene: np.ndarray, at: np.ndarray, height: float, random: np.random.Generator) -> None:
    # The small filled ones are penalty spots, which must not pass for the ball.
    spot = random.random() < 0.4
    radius = height * (random.uniform(0.06, 0.2) if spot else random.uniform(0.5, 5))
    axes = (round(radius), round(radius * random.uniform(0.15, 0.45)))
    cv2.ellipse(scene, at.astype(int).tolist(), axes, 0, 0, 360, _paint(random), -1 if spot else 1, cv2.LINE_AA)


def _lettering(scene: np.ndarray, at: np.ndarray, height: float, random: np.random.Generator) -> None:
    text = "".join(random.choice(list(string.ascii_letters + string.digits), random.integers(1, 6)))
    colour = _paint(random) if random.random() < 0.6 else random_colour(random).tolist()
    size, weight = height * random.uniform(0.015, 0.05), int(random.integers(1, 4))
    cv2.putText(scene, text, at.astype(int).tolist(), int(random.integers(8)), size, colour, weight, cv2.LINE_AA)


def _flag(scene: np.ndarray, at: np.ndarray, height: float, random: np.random.Generator) -> None:
    top = at + height * np.array([random.normal(0, 0.06), -random.uniform(0.75, 1.1)])
    cloth = random_colour(random).tolist() if random.random() < 0.6 else [40, 220, 235]
    _stroke(scene, at, top, cloth if random.random() < 0.5 else _paint(random), height * 0.03)
    fly = random.uniform((-0.25, 0), (0.25, 0.2))
    corners = top + height * np.array([(0, 0), fly, fly + (0, random.uniform(0, 0.2)), (0, 0.22)])
    cv2.fillConvexPoly(scene, corners.astype(np.int32), cloth, cv2.LINE_AA)


def _post(scene: np.ndarray, at: np.ndarray, height: float, random: np.random.Generator) -> None:
    top = at + height * np.array([random.normal(0, 0.08), -random.uniform(1, 1.5)])
    colour = _paint(random)
    _stroke(scene, at, top, colour, height * 0.07)
    _stroke(scene, top, top + height * random.normal(0, (2, 0.5)), colour, height * 0.06)
