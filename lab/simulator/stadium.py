"""The empty ground as one camera sees it."""

from dataclasses import dataclass

import cv2
import numpy as np

from ...core.drawing.strokes import draw_line, fixed_point
from ...core.match.spec import Pitch
from ...core.pitch.camera import CameraModel
from ...core.pitch.markings import GOAL_HALF_WIDTH, corners, distance_outside, half_size, markings

GRASS = np.array([52, 122, 74], np.float32)
PAINT = (222, 228, 225)
BOARDS_AT, GOAL_HEIGHT, FLAG_HEIGHT = 6.0, 2.44, 1.5
LINE_WIDTH, OTHER_PAINT = 0.12, (60, 200, 215)
FINER = 3  # Lines of true width are drawn this much larger, and averaged down.


@dataclass(frozen=True)
class Weathering:
    """A ground that is harder to read. Its lines have their true width, so the far ones are faint."""

    wear: float = 0.0  # The share of the paint that has gone.
    shadow: float = 0.0  # The share of the light that a stand takes from part of the pitch.
    floodlit: bool = False
    small_pitches: bool = False  # Marked in yellow across each half.


def paint_stadium(
    camera: CameraModel, pitch: Pitch, random: np.random.Generator, weathering: Weathering | None = None
) -> np.ndarray:
    width, height = camera.size
    coarse = np.mgrid[1:height:2, 1:width:2][::-1].transpose(1, 2, 0)
    ground = np.nan_to_num(camera.to_ground(coarse.reshape(-1, 2)), nan=1e3).reshape(coarse.shape)
    outside = distance_outside(pitch, ground)
    mown = 1 + 0.06 * np.clip(12 * np.sin(ground[..., 0] * np.pi * 18 / pitch.length), -1, 1)
    scene = GRASS * (mown + _mottle(mown.shape, 30, 0.025, random))[..., None]
    boards = random.uniform(30, 200, (16, 3))[(ground.sum(axis=2) // 9).astype(int) % 16]
    seats = (70, 55, 50) * (1 + _mottle(mown.shape, 2, 0.35, random))[..., None]
    scene = np.where(outside[..., None] > BOARDS_AT, np.where(outside[..., None] > BOARDS_AT + 3, seats, boards), scene)
    scene = (
        cv2.resize(scene.astype(np.float32), camera.size) * (1 + _mottle((height, width), 2, 0.03, random))[..., None]
    )
    if weathering:
        _paint_lines(scene, camera, pitch, weathering, random)
        scene *= cv2.resize(_light(ground, pitch, weathering, random), camera.size)[..., None]
    picture = scene.clip(0, 255).astype(np.uint8)
    for line in [] if weathering else markings(pitch):
        draw_line(picture, camera.to_image(line), PAINT, width / 1300)
    for x in (-pitch.length / 2, pitch.length / 2):
        posts = np.array([(x, y * GOAL_HALF_WIDTH) for y in (-1, -1, 1, 1)])
        draw_line(picture, camera.to_image(posts, np.array([0, 1, 1, 0]) * GOAL_HEIGHT), (250, 250, 250), width / 900)
    for corner in corners(pitch):
        flag = camera.to_image(
            corner + np.array([(0, 0), (0, 0), (0.35, 0), (0, 0)]), np.array([0, 1, 0.9, 0.8]) * FLAG_HEIGHT
        )
        draw_line(picture, flag, (40, 215, 240), width / 1000)
    return cv2.GaussianBlur(picture, (3, 3), 0.6)


def _paint_lines(
    scene: np.ndarray, camera: CameraModel, pitch: Pitch, weathering: Weathering, random: np.random.Generator
) -> None:
    paints = [(markings(pitch), PAINT)]
    if weathering.small_pitches:
        outline = np.array([(0.1, -0.8), (0.85, -0.8), (0.85, 0.8), (0.1, 0.8), (0.1, -0.8)]) * half_size(pitch)
        sides = [np.linspace(outline[turn], outline[turn + 1], 80) for turn in range(4)]
        paints.insert(0, ([sign * side for side in sides for sign in (-1, 1)], OTHER_PAINT))
    patches = _mottle(scene.shape[:2], 40, 1, random)
    left = np.clip(3 * (patches - np.quantile(patches[::8, ::8], weathering.wear)) + 0.5, 0, 1)
    for lines, colour in paints:
        cover = _covered(lines, camera) * left
        painted = cover > 0
        scene[painted] += (colour - scene[painted]) * cover[painted, None]


def _covered(lines: list[np.ndarray], camera: CameraModel) -> np.ndarray:
    """The share of each pixel that these lines cover. Each is drawn at least a fine pixel wide, and paler if so."""
    canvas = np.zeros(np.array(camera.size[::-1]) * FINER, np.uint8)
    for line in lines:
        steps = np.diff(line, axis=0)
        aside = steps[:, ::-1] * (1, -1) * LINE_WIDTH / 2 / np.maximum(np.linalg.norm(steps, axis=1), 1e-9)[:, None]
        ends = [line[:-1] - aside, line[1:] - aside, line[1:] + aside, line[:-1] + aside]
        for quad in np.stack([camera.to_image(end) * FINER for end in ends], axis=1):
            if np.isfinite(quad).all() and np.ptp(quad) > 0 and camera.shows(quad / FINER).any():
                width = cv2.contourArea(quad.astype(np.float32)) / (np.hypot(*(quad[1] - quad[0])) + 1e-9)
                cv2.fillConvexPoly(canvas, fixed_point(quad), (255 * width / (width + 1),), cv2.LINE_8, 4)
    return cv2.resize(canvas, camera.size, interpolation=cv2.INTER_AREA) / np.float32(255)


def _light(ground: np.ndarray, pitch: Pitch, weathering: Weathering, random: np.random.Generator) -> np.ndarray:
    bearing = random.uniform(0, 2 * np.pi)
    towards = np.array([np.cos(bearing), np.sin(bearing)])
    roof = 2 * np.sign(np.sin(ground @ (towards[::-1] * (1, -1)) / 3))
    light = 1 - weathering.shadow * np.clip(ground @ towards + roof - random.uniform(-10, 20), 0, 1)
    if weathering.floodlit:
        light *= 0.3 + 0.6 * sum(np.exp(-((ground - pool) ** 2).sum(axis=2) / 1200) for pool in 0.6 * corners(pitch))
    return light.astype(np.float32)


def _mottle(shape: tuple[int, ...], grain: int, strength: float, random: np.random.Generator) -> np.ndarray:
    spots = random.normal(0, strength, (shape[0] // grain + 2, shape[1] // grain + 2)).astype(np.float32)
    return cv2.resize(spots, shape[::-1], interpolation=cv2.INTER_CUBIC)
