"""Translucent layers, as BGRA with premultiplied alpha."""

import cv2
import numpy as np

from .palette import Colour


def tint(colour: Colour, opacity: float) -> list[float]:
    return [channel * opacity for channel in (*colour, 255)]


def over(top: np.ndarray, bottom: np.ndarray) -> np.ndarray:
    clear = cv2.bitwise_not(cv2.extractChannel(top, 3))
    return cv2.add(top, cv2.multiply(bottom, cv2.merge([clear] * 4), scale=1 / 255))


def masked(layer: np.ndarray, mask: np.ndarray) -> np.ndarray:
    return cv2.multiply(layer, cv2.merge([mask] * 4), scale=1 / 255)


def straight(layer: np.ndarray) -> np.ndarray:
    """With alpha no longer premultiplied, as PNG and video files hold it."""
    return cv2.cvtColor(layer, cv2.COLOR_mRGBA2RGBA)


def looked_up(column: np.ndarray, rows: np.ndarray) -> np.ndarray:
    """The picture whose pixels are these 8-bit `rows` of a column of pixels."""
    table = np.resize(pixels_of(column), 256).view(np.int32)
    return cv2.LUT(rows, table).view(np.uint8).reshape(*rows.shape, 4)


def pixels_of(layer: np.ndarray) -> np.ndarray:
    """A flat view with one number for each pixel, which indexes far faster than four."""
    return layer.view(np.uint32).ravel()


def gathered(layer: np.ndarray, indices: np.ndarray) -> np.ndarray:
    """Those pixels as a layer one pixel high."""
    return pixels_of(layer)[indices].view(np.uint8).reshape(1, -1, 4)


def flattened(picture: np.ndarray, backdrop: Colour) -> np.ndarray:
    """A straight BGRA picture as BGR, for files without alpha."""
    solid = cv2.merge([np.full(picture.shape[:2], channel, np.uint8) for channel in (*backdrop, 255)])
    return cv2.cvtColor(over(cv2.cvtColor(picture, cv2.COLOR_RGBA2mRGBA), solid), cv2.COLOR_BGRA2BGR)
