"""Training crops: people with and without numbers, as cameras of every quality would film them."""

from collections.abc import Iterable
from typing import NamedTuple

import cv2
import numpy as np

from ...core.errors import InputError
from ...core.numbers import UNREAD
from ..detector.dataset import Still
from ..detector.filming import refilm
from .bodies import CANVAS, TALL, Folds, any_trunk, as_mannequin, canvas_at, draw_person, real_people
from .lettering import Lettering
from .shirts import add_trim, cloth, kit_colour, print_back, print_front

UNLABELLED = -2  # A real person as filmed, who most likely shows no legible number.
SHEET = 4  # Crops are filmed together, this many each way.
HEIGHTS = (50, 128)
GROUNDS_PER_STILL = 12
HIDDEN = 1.45  # Radians of turn from which no digit shows.
_ODDS = np.repeat([0, 6.0, 3.0, 1.5, 0.55], [1, 9, 20, 20, 50])
NUMBER_ODDS = _ODDS / _ODDS.sum()


class Sample(NamedTuple):
    canvas: np.ndarray
    number: int
    place: np.ndarray = np.zeros((2, 2))  # The middles of the number's top and bottom, in shares of the canvas.


class SampleMaker:
    def __init__(self, stills: Iterable[Still], lettering: Lettering, random: np.random.Generator) -> None:
        self._lettering, self._random, self._folds = lettering, random, Folds(random)
        self._people: list[np.ndarray] = []
        self._grounds: list[np.ndarray] = []
        for still in stills:
            self._people += real_people(still)
            self._grounds += [_ground(still, random) for _ in range(GROUNDS_PER_STILL)]
        self._mannequins = [mannequin for canvas in self._people if (mannequin := as_mannequin(canvas))]
        if not self._mannequins:
            raise InputError("these sets hold no labelled person who stands alone and is 45 pixels high or more")

    def sheet(self) -> list[Sample]:
        """Samples at the size at which they were filmed."""
        canvases, numbers, places = zip(*(self._sample() for _ in range(SHEET**2)), strict=True)
        sheet = np.vstack([np.hstack(canvases[row::SHEET]) for row in range(SHEET)])
        side = round(CANVAS / TALL * self._random.uniform(*HEIGHTS))
        filmed = _film(sheet, side * SHEET, self._random).reshape(SHEET, side, SHEET, side, 3)
        return list(map(Sample, filmed.transpose(2, 0, 1, 3, 4).reshape(-1, side, side, 3), numbers, places))

    def _sample(self) -> Sample:
        random = self._random
        kind = random.random()
        if kind < 0.08:
            return Sample(self._people[random.integers(len(self._people))][:, :: random.choice([-1, 1])], UNLABELLED)
        number = int(random.choice(len(NUMBER_ODDS), p=NUMBER_ODDS)) if random.random() < 0.96 else UNREAD
        if kind < 0.33:
            mannequin = self._mannequins[random.integers(len(self._mannequins))]
            trunk = mannequin.trunk(random.normal(0, 0.35) + np.pi * (random.random() < 0.2), random)
            shirt, rows = self._shirt(mannequin.colour, number, trunk.turn, patterned=random.random() < 0.1)
            canvas = mannequin.wearing(shirt, trunk, self._folds, random)
        else:
            trunk = any_trunk(
                random.normal(0, 0.6) if random.random() < 0.62 else random.uniform(-np.pi, np.pi), random
            )
            shirt, rows = self._shirt(kit_colour(random), number, trunk.turn, patterned=random.random() < 0.25)
            canvas = draw_person(self._grounds[random.integers(len(self._grounds))], shirt, trunk, self._folds, random)
        return Sample(canvas, number if abs(trunk.turn) < HIDDEN else UNREAD, trunk.place(rows))

    def _shirt(self, colour: np.ndarray, number: int, turn: float, patterned: bool) -> tuple[np.ndarray, np.ndarray]:
        """A shirt printed on the sides that show, and the rows of its number's top and bottom."""
        shirt, rows = cloth(colour, self._random, patterned), np.zeros(2)
        add_trim(shirt, self._random)
        if number != UNREAD and abs(turn) < 2.4:
            rows = print_back(shirt, number, self._lettering, self._random)
        if abs(turn) > 0.8:
            print_front(shirt, self._lettering, self._random)
        return shirt, rows


def _ground(still: Still, random: np.random.Generator) -> np.ndarray:
    """Grass, boards or a crowd, at times with a painted line."""
    ground = canvas_at(still.pixels, random.uniform((0, 0), still.pixels.shape[1::-1]), random.uniform(50, 130))
    if random.random() < 0.15:
        start, end = random.integers(-CANVAS, 2 * CANVAS, (2, 2)).tolist()
        cv2.line(ground, start, end, (215, 220, 215), int(random.integers(2, 7)), cv2.LINE_AA)
    return ground


def _film(sheet: np.ndarray, side: int, random: np.random.Generator) -> np.ndarray:
    if random.random() < 0.25:
        sheet = cv2.blur(sheet, (int(random.integers(2, 6)), int(random.integers(1, 3))))
    sheet = refilm(cv2.resize(sheet, (side, side), interpolation=cv2.INTER_AREA), random)
    if random.random() < 0.6:
        # WebP is a video codec's still frame: it smears detail away as H.264 and HEVC do, where JPEG rings.
        encoded = cv2.imencode(".webp", sheet, [cv2.IMWRITE_WEBP_QUALITY, int(random.integers(8, 80))])[1]
        sheet = np.asarray(cv2.imdecode(encoded, cv2.IMREAD_COLOR))
    return sheet
