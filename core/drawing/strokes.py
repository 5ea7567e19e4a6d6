"""Smooth lines, discs and labels at fractional pixel positions."""

from collections.abc import Sequence

import cv2
import numpy as np

FRACTION_BITS = 4
FONT = cv2.FONT_HERSHEY_SIMPLEX


def fixed_point(points: np.ndarray) -> np.ndarray:
    # OpenCV puts whole coordinates at pixel centres; we put them at pixel corners.
    return np.round((np.clip(points, -1e5, 1e5) - 0.5) * (1 << FRACTION_BITS)).astype(np.int32)


def draw_line(picture: np.ndarray, points: np.ndarray, colour: Sequence[float], width: float) -> None:
    """The line breaks wherever a point is NaN."""
    for piece in np.ma.clump_unmasked(np.ma.masked_invalid(points[:, 0])):
        cv2.polylines(
            picture, [fixed_point(points[piece])], False, colour, max(1, round(width)), cv2.LINE_AA, FRACTION_BITS
        )


def draw_disc(picture: np.ndarray, centre: np.ndarray, radius: float, colour: Sequence[float]) -> None:
    cv2.circle(
        picture,
        fixed_point(centre).tolist(),
        round(radius * (1 << FRACTION_BITS)),
        colour,
        -1,
        cv2.LINE_AA,
        FRACTION_BITS,
    )


def draw_text(picture: np.ndarray, text: str, centre: np.ndarray, height: float, colour: Sequence[float]) -> None:
    scale, weight = _font(height)
    corner = np.round(centre + (-text_width(text, height) / 2, 0.4 * height)).astype(int).tolist()
    cv2.putText(picture, text, corner, FONT, scale, colour, weight, cv2.LINE_AA)


def text_width(text: str, height: float) -> int:
    return cv2.getTextSize(text, FONT, *_font(height))[0][0]


def _font(height: float) -> tuple[float, int]:
    weight = max(1, round(height / 12))
    return cv2.getFontScaleFromHeight(FONT, max(round(height), 4), weight), weight
