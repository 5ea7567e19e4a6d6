"""Digits and words as masks of ink: from font files, and from strokes in the blocky styles that kits favour."""

import string
from pathlib import Path

import cv2
import numpy as np
from PIL import Image, ImageDraw, ImageFont

from ...core.errors import InputError

TALL = 48
FONT_SUFFIXES = {".ttf", ".otf"}
STROKE_FACES = 300
WORDS = 1500
UNLIKE_DIGITS = "ACEFHKMNRUVWXY&@#*+"
# Each digit's forms. A form is strokes parted by |, and a stroke is points xy on a grid from 0 to 8, y down.
FORMS = (
    ("40 80 88 08 00 40",),
    ("40 48", "40 48", "11 40|40 48", "02 40|40 48", "10 40|40 48", "11 40|40 48|08 88"),
    ("02 00 80 84 04 08|08 88", "02 00 80 83 07|07 08|08 88", "02 00 80 83 08|08 88|88 87", "00 80 84 04 08|08 88"),
    ("02 00 80 84 34|34 84 88 08 06", "00 80 84 24|24 84 88 08", "00 80|80 33|33 83 88 08 06"),
    ("60 68|60 06|06 86", "60 68|60 05|05 85", "40 06|06 86|63 68", "00 05 85|70 78"),
    ("80 00|00 04|04 03 83 88 08 06", "80 00|00 03|03 83 88 08", "70 10|10 04|04 84 88 08 07"),
    ("82 80 00 08 88 84 04", "70 00 08 88 83 03", "50 04 08 88 83 13", "81 80 00 08 88 83 03"),
    ("00 80|80 28", "00 80|80 38", "02 00|00 80|80 38", "00 80|80 81 45 48"),
    ("44 04 00 80 84 44|44 04 08 88 84 44", "44 14 10 70 74 44|44 04 08 88 84 44"),
    ("06 08 88 80 00 04 84", "18 88 80 00 05 85", "38 84 80 00 05 75", "07 08 88 80 00 05 85"),
)


class Lettering:
    def __init__(self, fonts: list[Path], random: np.random.Generator) -> None:
        """`fonts` are font files, or folders of them."""
        loaded = [_load(file) for path in fonts for file in _font_files(path)]
        self._printed = [[_print(d, font, bolder) for d in string.digits] for font in loaded for bolder in (0, 0, 1, 2)]
        self._stroked = [_stroke_face(random) for _ in range(STROKE_FACES)]
        self.words = [_print(_word(random), loaded[index % len(loaded)], 0) for index in range(WORDS)]
        self.emblems = [_print(letter, font, 1) for font in loaded for letter in UNLIKE_DIGITS]

    def number(self, number: int, random: np.random.Generator) -> tuple[np.ndarray, float]:
        """A number's ink, and its width over its height as a kit would have it."""
        faces = self._printed if random.random() < 0.6 else self._stroked
        face = faces[random.integers(len(faces))]
        digits = [face[int(digit)] for digit in str(number)]
        if len(digits) == 2:
            digits.insert(1, np.zeros((TALL, random.integers(2, 12 if "1" in str(number) else 9)), np.uint8))
        ink = np.hstack(digits)
        return ink, ink.shape[1] / face[0].shape[1] * random.uniform(0.42, 0.68)


def _font_files(path: Path) -> list[Path]:
    files = [path] if path.is_file() else sorted(f for f in path.rglob("*") if f.suffix.lower() in FONT_SUFFIXES)
    if not files:
        raise InputError(f"--fonts: {path} is neither a font nor a folder with .ttf or .otf files")
    return files


def _load(file: Path) -> ImageFont.FreeTypeFont:
    try:
        font = ImageFont.truetype(file, 64)
    except OSError as error:
        raise InputError(f"--fonts: {file} is not a readable font") from error
    # A font draws the same box, or nothing, for all that it lacks.
    if len({bytes(font.getmask(digit)) for digit in string.digits}) < 10:
        raise InputError(f"--fonts: {file} lacks some digits")
    return font


def _word(random: np.random.Generator) -> str:
    word = "".join(random.choice(list(string.ascii_uppercase), random.integers(3, 10)))
    return word if random.random() < 0.7 else word.title()


def _print(text: str, font: ImageFont.FreeTypeFont, bolder: int) -> np.ndarray:
    page = Image.new("L", (int(font.getlength(text)) + 32, 112))
    ImageDraw.Draw(page).text((16, 80), text, 255, font, "ls", stroke_width=bolder)
    return _trimmed(np.asarray(page))


def _trimmed(ink: np.ndarray) -> np.ndarray:
    left, top, width, height = cv2.boundingRect(ink)
    if not height:
        return np.zeros((TALL, TALL), np.uint8)
    size = (max(1, round(width * TALL / height)), TALL)
    return cv2.resize(ink[top : top + height, left : left + width], size, interpolation=cv2.INTER_AREA)


def _stroke_face(random: np.random.Generator) -> list[np.ndarray]:
    weight, corner, rounded = int(random.integers(10, 21)), random.uniform(5, 22), random.random() < 0.5
    face = []
    for forms in FORMS:
        page = np.zeros((128, 96), np.uint8)
        for stroke in forms[random.integers(len(forms))].split("|"):
            points = np.array([[int(x), int(y)] for x, y in stroke.split()]) * (5.5, 11) + 20  # type: ignore
            points = _cut_corners(points, corner)
            points = _cut_corners(points, corner / 2) if rounded else points
            cv2.polylines(page, [points.round().astype(np.int32)], False, 255, weight, cv2.LINE_AA)
        face.append(_trimmed(page))
    return face


def _cut_corners(points: np.ndarray, reach: float) -> np.ndarray:
    steps = np.diff(points, axis=0)
    steps *= np.minimum(reach / np.maximum(np.linalg.norm(steps, axis=1, keepdims=True), 1e-6), 0.45)
    cuts = np.stack([points[1:-1] - steps[:-1], points[1:-1] + steps[1:]], axis=1)
    return np.vstack([points[0], cuts.reshape(-1, 2), points[-1]])
