"""What a simulated camera gives: pictures, or boxes with a detector's faults."""

from collections.abc import Iterator

import cv2
import numpy as np

from ...core.boxes import areas, centres, intersections
from ...core.drawing.strokes import draw_disc
from .figures import SKINS, Kit, figure, patch_corners, stamp
from .play import Play
from .rig import SimulatedCamera
from .stadium import paint_stadium

KITS = {"a": Kit("#f0f0f0", "#f0f0f0"), "b": Kit("#c8202e", "#181818")}
KEEPER_KITS = {"a": Kit("#20b0e0", "#20b0e0"), "b": Kit("#f0d820", "#f0d820")}
REFEREE_KIT = Kit("#1c1c1c", "#181818")
BALL_RADIUS = 0.11
STRIDES_A_SECOND = 1.3
MISSED, FALSE_BOXES, JITTER, HIDDEN_SHARE = 0.04, 0.1, 0.03, 0.6


def film(
    play: Play, camera: SimulatedCamera, seconds: float, kits: dict[str, Kit], shade: float
) -> Iterator[tuple[float, np.ndarray]]:
    """Each frame's time in the file, and its BGR pixels. A stand's shadow takes `shade` of the light from the left."""
    stadium = paint_stadium(camera.model, play.pitch, np.random.default_rng(play.seed), camera.weathering)
    by_role = {"player": kits, "goalkeeper": KEEPER_KITS, "referee": {"": REFEREE_KIT}}
    worn = [by_role[role][team] for role, team in zip(play.roles, play.teams, strict=True)]
    across = np.linspace(-1, 1, stadium.shape[1])[:, None] + np.linspace(-0.3, 0.3, stadium.shape[0])[:, None, None]
    light = (128 * (1 - shade * np.clip(-40 * across, 0, 1)) * camera.exposure).astype(np.uint8)
    is_even = (light == 128).all()
    for time in camera.frame_times(seconds):
        picture = stadium.copy()
        _draw_ball(picture, play, camera, time)
        _draw_people(picture, play, camera, time, worn)
        yield time - camera.offset, picture if is_even else cv2.multiply(picture, light, picture, 1 / 128)


def detect(play: Play, camera: SimulatedCamera, seconds: float, random: np.random.Generator) -> Iterator[np.ndarray]:
    """For each frame, rows of frame, left, top, width, height, score."""
    for frame, time in enumerate(camera.frame_times(seconds)):
        boxes = true_boxes(play, camera, time)
        boxes = boxes[camera.model.shows(centres(boxes))]
        soles = boxes[:, 1] + boxes[:, 3]
        hidden = (intersections(boxes, boxes) * (soles > soles[:, None])).max(axis=1, initial=0) / areas(boxes)
        boxes = boxes[(hidden < HIDDEN_SHARE) & (random.random(len(boxes)) > MISSED)]
        boxes += random.normal(0, JITTER, boxes.shape) * boxes[:, 3:] * (0.7, 0.7, 0.5, 1)
        rows = np.column_stack([boxes, random.uniform(0.55, 0.95, len(boxes))])
        if len(rows) and random.random() < FALSE_BOXES:
            rows = np.vstack(
                [rows, [random.uniform(0, camera.model.size[0]), *rows[0, 1:4], random.uniform(0.3, 0.65)]]
            )
        yield np.column_stack([np.full(len(rows), frame), rows])


def true_boxes(play: Play, camera: SimulatedCamera, time: float) -> np.ndarray:
    places = play.people(time)
    feet = camera.model.to_image(places)
    sizes = (feet - camera.model.to_image(places, play.heights))[:, 1:] * (0.4, 1)
    return np.hstack([feet - sizes * (0.5, 1), sizes])


def _draw_people(picture: np.ndarray, play: Play, camera: SimulatedCamera, time: float, worn: list[Kit]) -> None:
    places = play.people(time)
    velocities = (play.people(time + 0.1) - places) * 10
    feet, heads = camera.model.to_image(places), camera.model.to_image(places, play.heights)
    efforts = np.minimum(np.linalg.norm(velocities, axis=1) / 3, 1)
    swings = efforts * np.sin(2 * np.pi * STRIDES_A_SECOND * time + np.arange(len(places)))
    leans = np.clip(velocities @ camera.model.rotation[0, :2] / 2, -1, 1)
    lows, highs = patch_corners(feet, heads, camera.model.size)
    order = np.argsort(-np.linalg.norm(places - camera.model.origin[:2], axis=1))
    for person in order[(lows[order] < highs[order]).all(axis=1)]:
        # Rounded, so that a few cached drawings serve the whole match.
        drawings = figure(worn[person], person % len(SKINS), round(swings[person] * 4) / 4, round(leans[person]))
        low, high = lows[person], highs[person]
        stamp(picture[low[1] : high[1], low[0] : high[0]], drawings, feet[person] - low, heads[person] - feet[person])


def _draw_ball(picture: np.ndarray, play: Play, camera: SimulatedCamera, time: float) -> None:
    heights = play.ball_height(time) + np.array([1, 2]) * BALL_RADIUS
    centre, top = camera.model.to_image(np.tile(play.ball(time), (2, 1)), heights)
    if camera.model.shows(centre[None])[0]:
        draw_disc(picture, centre, float(np.hypot(*(top - centre))), (245, 245, 245))
