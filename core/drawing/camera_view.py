"""Marks on a camera's own picture: tracked boxes, and how well the pitch fits."""

import math
from typing import Any

import cv2
import numpy as np
import pyarrow as pa

from ..detection.supplied import SuppliedBoxes
from ..match.spec import Pitch
from ..media.reader import Frame, read
from ..media.recording import Recording
from ..pitch.markings import markings
from ..pitch.registration import Registration
from ..setup import CameraSetup
from .dots import WHITE, Look
from .palette import Colour, ink_on
from .strokes import draw_disc, draw_line, draw_text, text_width

LINE, GOOD_POINT, WRONG_POINT = (0, 255, 255), (255, 255, 255), (40, 40, 255)
ROLE_TAGS = {"goalkeeper": "GK", "referee": "REF"}


def draw_boxes(picture: np.ndarray, boxes: pa.Table, look: Look, numbers: dict[int, int], scale: float = 1.0) -> None:
    """`scale` is the size of this picture against the one that the boxes are for. The ball gets a ring."""
    unit = max(picture.shape[1] / 130, 9)
    thickness = max(1, round(unit / 8))
    for row in boxes.to_pylist():
        left, top, width, height = (round(row[name] * scale) for name in ("left", "top", "width", "height"))
        if row["role"] == "ball":
            for colour, extra in ((ink_on(WHITE), 2), (WHITE, 0)):
                centre, radius = (left + width // 2, top + height // 2), round(max(width, height) / 2 + unit / 2)
                cv2.circle(picture, centre, radius, colour, thickness + extra, cv2.LINE_AA)
            continue
        colour = look.colours[row["team"]]
        cv2.rectangle(picture, (left, top, width, height), colour, thickness)
        if label := _label(row, look, numbers):
            _draw_tag(picture, label, np.array([left + width / 2, top - 0.65 * unit]), unit, colour)


def _label(row: dict[str, Any], look: Look, numbers: dict[int, int]) -> str:
    """The id, then what is known of the person; or a name alone."""
    if look.labels == "name" and (name := look.names.get(row["id"])):
        return name
    number = f"#{numbers[row['id']]}" if row["id"] in numbers and look.labels != "id" else None
    return "" if look.labels == "none" else " ".join(filter(None, [str(row["id"]), number, ROLE_TAGS.get(row["role"])]))


def _draw_tag(picture: np.ndarray, label: str, centre: np.ndarray, unit: float, colour: Colour) -> None:
    size = np.array([text_width(label, unit) + 0.4 * unit, 1.3 * unit])
    cv2.rectangle(picture, np.concatenate([centre - size / 2, size]).round().astype(int).tolist(), colour, -1)
    draw_text(picture, label, centre, unit, ink_on(colour))


def picture_at(source: Recording | SuppliedBoxes, time: float) -> np.ndarray:
    """The first frame from that match time on, or grey where there is none."""
    frames = read(source, time, threads=0) if isinstance(source, Recording) else ()
    pictures = (frame.picture.bgr() for frame in frames if isinstance(frame, Frame) and frame.picture)
    return next(pictures, np.full((*source.size[::-1], 3), 70, np.uint8))


def calibration_picture(camera: CameraSetup, pitch: Pitch) -> np.ndarray:
    """The camera's first frame as it was calibrated, with its registration drawn on."""
    moment = camera.registration.moment if camera.registration else 0
    picture = picture_at(camera.source, camera.source.span[0] + moment if moment else -math.inf)
    if camera.registration:
        _draw_registration(picture, camera.registration, pitch)
    return picture


def _draw_registration(picture: np.ndarray, registration: Registration, pitch: Pitch) -> None:
    """The pitch's lines where the camera puts them, and each point with its data row; wrong ones in red."""
    unit = max(picture.shape[1] / 130, 9)
    for line in markings(registration.on(pitch)):
        draw_line(picture, registration.camera.to_image(line), LINE, unit / 14)
    for row, click in enumerate([] if registration.found else registration.points[:, :2], 1):
        colour = WRONG_POINT if row in registration.rejected else GOOD_POINT
        draw_disc(picture, click, unit / 4, colour)
        draw_text(picture, str(row), click - (0, unit), unit, colour)
