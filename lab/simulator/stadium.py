"""The empty ground as one camera sees it."""

import cv2
import numpy as np

from ...core.drawing.strokes import draw_line
from ...core.match.spec import Pitch
from ...core.pitch.camera import CameraModel
from ...core.pitch.markings import GOAL_HALF_WIDTH, corners, distance_outside, markings

GRASS = np.array([52, 122, 74], np.float32)
PAINT = (222, 228, 225)
BOARDS_AT, GOAL_HEIGHT, FLAG_HEIGHT = 6.0, 2.44, 1.5


def paint_stadium(camera: CameraModel, pitch: Pitch, random: np.random.Generator) -> np.ndarray:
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
    picture = scene.clip(0, 255).astype(np.uint8)
    for line in markings(pitch):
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


def _mottle(shape: tuple[int, ...], grain: int, strength: float, random: np.random.Generator) -> np.ndarray:
    spots = random.normal(0, strength, (shape[0] // grain + 2, shape[1] // grain + 2)).astype(np.float32)
    return cv2.resize(spots, shape[::-1], interpolation=cv2.INTER_CUBIC)
