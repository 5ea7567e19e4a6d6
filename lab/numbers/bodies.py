"""Upper bodies on a square canvas: drawn ones that can turn any way, and real ones lifted from stills."""

from dataclasses import dataclass

import cv2
import numpy as np
from numpy.typing import ArrayLike

from ...core.boxes import PERSON
from ...core.numbers.crops import BACK_MIDDLE, BACK_SIDE, readable
from ..detector.dataset import Still
from .shirts import AROUND, LONG, SCALE, SPINE, kit_colour

CANVAS = 72
TALL = 128  # The whole person, in the canvas's pixels.
MARGIN = CANVAS / TALL / BACK_SIDE  # How much wider the canvas is than a crop.
X, Y = np.meshgrid(*[np.arange(CANVAS, dtype=np.float32)] * 2)
SKINS = np.array([(135, 165, 215), (45, 60, 90)])


@dataclass
class Trunk:
    """An upright elliptical cylinder, in the canvas's pixels."""

    x: float
    top: float  # Of the shoulders.
    length: float
    radius: float  # Half its width as seen.
    turn: float  # Radians round from a view of the spine.
    lean: float  # Radians in the picture.

    def place(self, rows: np.ndarray) -> np.ndarray:
        """Where the middle of what shows of a number lies at these rows of the shirt, in shares of the canvas."""
        across = self.radius * np.sin(np.clip(self.turn + np.array([-0.55, 0.55]), -np.pi / 2, np.pi / 2)).mean()
        return (self.points([across] * 2, rows / LONG * self.length) + 0.5) / CANVAS

    def points(self, across: ArrayLike, down: ArrayLike) -> np.ndarray:
        """Canvas points, from pixels beside the spine and below the shoulders."""
        x, y = np.array(across), np.array(down) - self.length / 2
        cos, sin = np.cos(self.lean), np.sin(self.lean)
        return np.column_stack([self.x + cos * x - sin * y, self.top + self.length / 2 + sin * x + cos * y])


class Folds:
    """Smooth noise, which shifts and shades cloth."""

    def __init__(self, random: np.random.Generator) -> None:
        noise = random.normal(size=(2, 512, 512)).astype(np.float32)
        self._fields = [cv2.GaussianBlur(noise[0], (0, 0), 5), cv2.GaussianBlur(noise[1], (0, 0), 1.8, sigmaY=5)]
        self._fields = [field / field.std() for field in self._fields]

    def broad(self, random: np.random.Generator) -> np.ndarray:
        return self._patch(0, random)

    def creases(self, random: np.random.Generator) -> np.ndarray:
        return self._patch(1, random).T if random.random() < 0.35 else self._patch(1, random)

    def _patch(self, field: int, random: np.random.Generator) -> np.ndarray:
        left, top = random.integers(512 - CANVAS, size=2)
        return self._fields[field][top : top + CANVAS, left : left + CANVAS]


def wrap(shirt: np.ndarray, trunk: Trunk, folds: Folds, random: np.random.Generator) -> tuple[np.ndarray, np.ndarray]:
    """The shirt as worn, in light and shade, and how much of each pixel it covers."""
    cos, sin = float(np.cos(trunk.lean)), float(np.sin(trunk.lean))
    x, y = X - trunk.x, Y - (trunk.top + trunk.length / 2)
    crumple = random.uniform(0.1, 0.9)
    down = (cos * y - sin * x + crumple * folds.broad(random)) / trunk.length + 0.5
    radius = trunk.radius * (1 + random.uniform(0, 0.25) * (0.45 - down.clip(0, 1)))
    across = (cos * x + sin * y + crumple * (folds.broad(random) + 0.4 * folds.creases(random))) / radius
    angle = np.arcsin(across.clip(-1, 1))
    # Shoulders slope, and from above the lines round a trunk sag.
    down += across * (random.normal(0, 0.03) + random.uniform(-0.03, 0.07) * across)
    cover = ((1 - abs(across)) * radius + 0.5).clip(0, 1)
    cover *= (np.minimum(down - 0.1 * across * across, 1 - down) * trunk.length + 0.5).clip(0, 1)
    twist = trunk.turn + random.normal(0, 0.25) * (down.clip(0, 1) - 0.45)
    around = SPINE + (angle - twist) * (AROUND / 2 / np.pi)
    worn = cv2.remap(shirt, around, (down * LONG).clip(0, LONG - 1), cv2.INTER_LINEAR, borderMode=cv2.BORDER_WRAP)
    light = 1 + random.normal(0, 0.13) * angle - random.uniform(-0.1, 0.35) * down.clip(0, 1)
    light += random.uniform(0, 0.1) * folds.creases(random) + random.uniform(0, 0.08) * folds.broad(random)
    return cv2.multiply(worn, cv2.merge([light] * 3), dtype=cv2.CV_8U), cover


def any_trunk(turn: float, random: np.random.Generator) -> Trunk:
    """That of someone turned `turn` radians from showing their back."""
    broad, deep = TALL * random.uniform(0.088, 0.125), TALL * random.uniform(0.06, 0.085)
    side, facing = float(np.sin(turn)), float(np.cos(turn))
    lean = random.normal(0, 0.14) - side * random.uniform(0, 0.35)
    length = TALL * LONG / SCALE * random.uniform(0.8, 1.08)
    x, top = CANVAS / 2 + random.normal(0, 3) + 14 * lean, CANVAS / 2 + random.normal(-0.17 * TALL, 2.5)
    radius = float(np.hypot(broad * facing, deep * side))
    return Trunk(x, top, length, radius, float(np.arctan2(deep * side, broad * facing)), lean)


def draw_person(
    ground: np.ndarray, shirt: np.ndarray, trunk: Trunk, folds: Folds, random: np.random.Generator
) -> np.ndarray:
    side, facing = np.sin(trunk.turn), np.cos(trunk.turn)
    skin = (SKINS[0] + random.random() * (SKINS[1] - SKINS[0])) * random.uniform(0.6, 1.1)
    sleeve = shirt[LONG // 4, 0] * random.uniform(0.7, 1.05) if random.random() < 0.8 else kit_colour(random)
    canvas = ground.copy()
    _draw_shorts(canvas, trunk, random)
    _draw_head(canvas, trunk, skin, facing, random)
    shoulder = np.sign(side) * trunk.radius * facing
    _draw_arm(canvas, trunk, shoulder, -side, sleeve, skin, random)
    worn, cover = wrap(shirt, trunk, folds, random)
    canvas = cv2.blendLinear(worn, canvas, cover, 1 - cover)
    _draw_arm(canvas, trunk, -shoulder, -side, sleeve, skin, random)
    return canvas


def _limb(canvas: np.ndarray, points: np.ndarray, colour: np.ndarray, width: int) -> None:
    cv2.polylines(canvas, [(points * 16).astype(np.int32)], False, colour.tolist(), width, cv2.LINE_AA, 4)


def _draw_shorts(canvas: np.ndarray, trunk: Trunk, random: np.random.Generator) -> None:
    hip, (left, right) = trunk.radius - 7, random.normal(0, 5, 2)
    down = trunk.length + np.array([18, 0, 0, 18])
    _limb(canvas, trunk.points([left - hip, -hip, hip, right + hip], down), kit_colour(random), 13)


def _draw_head(canvas: np.ndarray, trunk: Trunk, skin: np.ndarray, facing: float, random: np.random.Generator) -> None:
    x, y = random.normal(0, 2) - 3 * np.sin(trunk.turn), random.uniform(-13, -5)
    _limb(canvas, trunk.points([0, x], [2, y]), skin * 0.8, 7)
    hair = random.uniform(0.1, 1) ** 2 * np.array([70, 100, 130]) + 15
    _limb(canvas, trunk.points([x, x], [y - 2, y]), hair, 12)
    if facing < 0.3:
        _limb(canvas, trunk.points([x - 2 * np.sin(trunk.turn)] * 2, [y + 1, y + 4]), skin, 9)


def _draw_arm(
    canvas: np.ndarray,
    trunk: Trunk,
    shoulder: float,
    forward: float,
    sleeve: np.ndarray,
    skin: np.ndarray,
    random: np.random.Generator,
) -> None:
    """`forward` is how far the way that they face lies to the picture's right."""
    outward = shoulder / 14
    upper = outward * (0.15 + random.exponential(0.25)) + forward * random.normal(-0.1, 0.55)
    lower = upper + forward * random.uniform(0, 1.9) + random.normal(0, 0.6)
    angles, lengths = np.array([0, upper, upper, lower]), np.array([0, 12, 8, random.uniform(6, 22)])
    joints = trunk.points(shoulder + np.cumsum(lengths * np.sin(angles)), 8 + np.cumsum(lengths * np.cos(angles)))
    _limb(canvas, joints[1:], skin if random.random() < 0.7 else sleeve * random.uniform(0.3, 1), 5)
    _limb(canvas, joints[:2], sleeve, 7)


def canvas_at(pixels: np.ndarray, centre: np.ndarray, height: float) -> np.ndarray:
    """The part of a picture around a point, at the scale of someone so high."""
    scale = height / TALL
    warp = np.column_stack([np.eye(2) * scale, centre - scale * (CANVAS - 1) / 2 - 0.5])
    flags = cv2.INTER_CUBIC | cv2.WARP_INVERSE_MAP
    return cv2.warpAffine(pixels, warp, (CANVAS, CANVAS), flags=flags, borderMode=cv2.BORDER_REPLICATE)


def real_people(still: Still) -> list[np.ndarray]:
    """A canvas for each person whom the reader would look at, were the picture a little larger."""
    boxes = still.boxes[still.kinds == PERSON]
    chosen = boxes[readable(boxes * 1.2, (1.2 * still.pixels.shape[1], 1.2 * len(still.pixels)))]  # type: ignore
    return [canvas_at(still.pixels, box[:2] + box[2:] * (0.5, BACK_MIDDLE), box[3]) for box in chosen]


@dataclass
class Mannequin:
    """A real person whose shirt can be painted over."""

    canvas: np.ndarray
    colour: np.ndarray
    cover: np.ndarray
    x: float
    radius: float

    def trunk(self, turn: float, random: np.random.Generator) -> Trunk:
        length = TALL * LONG / SCALE * random.uniform(0.85, 1)
        return Trunk(self.x, CANVAS / 2 - 0.47 * length, length, max(self.radius, 12.5), turn, random.normal(0, 0.1))

    def wearing(self, shirt: np.ndarray, trunk: Trunk, folds: Folds, random: np.random.Generator) -> np.ndarray:
        worn, cover = wrap(shirt, trunk, folds, random)
        cover = cv2.blur(cover * self.cover, (3, 3))
        return cv2.blendLinear(worn, self.canvas, cover, 1 - cover)


def as_mannequin(canvas: np.ndarray) -> Mannequin | None:
    """None unless a broad trunk stands out from even ground."""
    lab = cv2.cvtColor(canvas, cv2.COLOR_BGR2LAB) * np.array([0.5, 1, 1], np.float32)
    body = np.linalg.norm(lab - np.median(lab[:, [0, 1, -2, -1]], axis=(0, 1)), axis=2) > 16
    body = cv2.morphologyEx(body.astype(np.uint8), cv2.MORPH_CLOSE, np.ones((7, 7), np.uint8))
    depth = cv2.distanceTransform(body, cv2.DIST_L2, 3).clip(0, CANVAS)
    chest = depth[CANVAS // 2 - 8 : CANVAS // 2 + 8].mean(axis=0)
    x = int(chest.argmax())
    if not 11.5 < chest[x] < 19 or abs(x - CANVAS / 2) > 12:
        return None
    trunk = (depth > 3) & (abs(X - x) < chest[x]) & (abs(Y - CANVAS / 2) < 16)
    return Mannequin(canvas, np.median(canvas[trunk], axis=0), ((depth - 1.5) / 2).clip(0, 1), x, float(chest[x]))
