"""Which part of the pitch a camera sees, and how much several see together."""

import cv2
import numpy as np

from ..match.spec import Pitch
from .camera import CameraModel
from .markings import half_size

Outline = list[tuple[float, float]]
STEP = 0.5  # Metres between the points that are tried.


def footprint(camera: CameraModel, pitch: Pitch) -> list[Outline]:
    """Outlines in metres of the pitch that is in the picture."""
    counts = _counts(pitch)
    cells = np.indices(counts.tolist()).T
    ground = (cells / (counts - 1) * 2 - 1) * half_size(pitch)
    seen = camera.shows(camera.to_image(ground.reshape(-1, 2))).reshape(cells.shape[:2])
    contours, _ = cv2.findContours(seen.astype(np.uint8), cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_SIMPLE)
    corners = (cv2.approxPolyDP(contour, 1.5, True)[:, 0] for contour in contours)
    return [ground[each[:, 1], each[:, 0]].round(1).tolist() for each in corners if len(each) > 2]


def share_seen(outlines: list[Outline], pitch: Pitch) -> float:
    counts = _counts(pitch)
    seen = np.zeros(counts[::-1], np.uint8)
    for outline in outlines:
        cells = (np.array(outline) / half_size(pitch) + 1) / 2 * (counts - 1)
        cv2.fillPoly(seen, [cells.clip(0, counts).round().astype(np.int32)], (1,))
    return round(float(seen.mean()), 3)


def _counts(pitch: Pitch) -> np.ndarray:
    return np.round(2 * half_size(pitch) / STEP).astype(int) + 1
