"""A decoded frame as a player would show it, kept in YUV so that only the parts in use are converted."""

from collections.abc import Sequence
from functools import cache

import cv2
import numpy as np
from av import VideoFrame
from av.video.reformatter import ColorRange

BT709, BT601, BT2020 = (0.2126, 0.0722), (0.299, 0.114), (0.2627, 0.0593)
# FFmpeg's numbers for colour spaces.
LUMA_WEIGHTS = {1: BT709, 5: BT601, 6: BT601, 9: BT2020, 10: BT2020}
PLANAR_420 = ("yuv420p", "yuvj420p")
Crop = tuple[int, int, int, int, float]  # Left, top, width, height, and the factor by which it shrinks.


class Picture:
    def __init__(
        self, frame: VideoFrame, size: tuple[int, int], quarter_turns: int = 0, for_ground: bool = False
    ) -> None:
        """`size` is the displayed width and height; the turns are anticlockwise."""
        self.size = size
        interlaced = frame.interlaced_frame and not for_ground
        if frame.format.name not in PLANAR_420:
            frame = frame.reformat(format="yuv420p")
        weights = LUMA_WEIGHTS.get(frame.colorspace, BT709 if min(size) > 576 else BT601)
        self._to_bgr = _yuv_to_bgr(weights, frame.color_range == ColorRange.JPEG or "j" in frame.format.name)
        half = ((size[0] + 1) // 2, (size[1] + 1) // 2)
        self._planes = []
        for plane, wanted in zip(frame.planes, (size, half, half), strict=True):
            pixels = np.ndarray((plane.height, plane.width), np.uint8, plane, strides=(plane.line_size, 1))  # type: ignore
            # The two fields show different moments; one alone has no combing, but breaks thin lines into dashes.
            pixels = pixels[::2] if interlaced else pixels
            if quarter_turns:
                pixels = cv2.rotate(pixels, 3 - quarter_turns)
            self._planes.append(_resized(pixels, wanted))

    def bgr(self) -> np.ndarray:
        return self.crop(0, 0, *self.size, 1)

    def crop(self, left: int, top: int, width: int, height: int, shrink: float) -> np.ndarray:
        """A rectangle in BGR, made smaller by `shrink`. What lies outside the picture is black."""
        pixels = cv2.transform(cv2.merge(self._cut(left, top, width, height, shrink)), self._to_bgr)
        below, beside = round(height / shrink) - pixels.shape[0], round(width / shrink) - pixels.shape[1]
        return cv2.copyMakeBorder(pixels, 0, below, 0, beside, cv2.BORDER_CONSTANT) if below or beside else pixels

    def collage(self, crops: Sequence[Crop], places: Sequence[Sequence[int]], size: tuple[int, int]) -> np.ndarray:
        """Each crop with its top left at its place, on black, in BGR."""
        planes = [np.full(size[::-1], black, np.uint8) for black in (0, 128, 128)]
        for crop, (left, top, *_) in zip(crops, places, strict=True):
            for plane, part in zip(planes, self._cut(*crop), strict=True):
                plane[top : top + part.shape[0], left : left + part.shape[1]] = part
        return cv2.transform(cv2.merge(planes), self._to_bgr)

    def grey(self, left: int, top: int, width: int, height: int, shrink: int) -> np.ndarray:
        return _resized(self._planes[0][top : top + height, left : left + width], (width // shrink, height // shrink))

    def _cut(self, left: int, top: int, width: int, height: int, shrink: float) -> list[np.ndarray]:
        right, bottom = min(left + width, self.size[0]), min(top + height, self.size[1])
        shown = (max(1, round((right - left) / shrink)), max(1, round((bottom - top) / shrink)))
        luma = self._planes[0][top:bottom, left:right]
        chroma = [plane[top // 2 : (bottom + 1) // 2, left // 2 : (right + 1) // 2] for plane in self._planes[1:]]
        return [_resized(plane, shown) for plane in (luma, *chroma)]

    def brightness_at(self, points: np.ndarray) -> np.ndarray:
        """Luma from 1 to 256 at each point (..., 2); a point outside takes the nearest edge's."""
        x, y = (points[..., axis].astype(int).clip(0, self.size[axis] - 1) for axis in (0, 1))
        return self._planes[0][y, x] + np.float32(1)

    def colours_at(self, points: np.ndarray) -> np.ndarray:
        """BGR at each point (..., 2); a point outside takes the nearest edge's colour."""
        x, y = (points[..., axis].astype(int).clip(0, self.size[axis] - 1) for axis in (0, 1))
        luma, blue, red = self._planes
        yuv = np.stack([luma[y, x], blue[y // 2, x // 2], red[y // 2, x // 2]], axis=-1)
        return (yuv @ self._to_bgr[:, :3].T + self._to_bgr[:, 3]).clip(0, 255)


def _resized(plane: np.ndarray, size: tuple[int, int]) -> np.ndarray:
    # Halving is OpenCV's fast case of averaging; other factors are several times slower.
    while plane.shape[1] >= 4 * size[0] - 2 and plane.shape[1] > size[0] > 1:
        plane = cv2.resize(plane, None, fx=0.5, fy=0.5, interpolation=cv2.INTER_AREA)
    return plane if plane.shape[::-1] == size else cv2.resize(plane, size)


@cache
def _yuv_to_bgr(weights: tuple[float, float], full_range: bool) -> np.ndarray:
    red, blue = weights
    to_luma = np.array([blue, 1 - red - blue, red])
    to_yuv = np.array([to_luma, ((1, 0, 0) - to_luma) / (2 - 2 * blue), ((0, 0, 1) - to_luma) / (2 - 2 * red)])
    matrix = np.linalg.inv(to_yuv) * (1 if full_range else 255 / np.array([219, 224, 224]))
    return np.column_stack([matrix, -matrix @ (0 if full_range else 16, 128, 128)]).astype(np.float32)
