"""Made-up graphics, since labelled footage holds few: full-screen cards, captions and logo wipes."""

import string

import cv2
import numpy as np

from ...core.replay.thumbnails import HEIGHT, WIDTH

CANVAS = (2 * WIDTH, 2 * HEIGHT)


def card(random: np.random.Generator) -> np.ndarray:
    """Shapes and text on a plain or shaded ground, in BGR."""
    corners = _colour(random) + random.normal(0, random.choice([0, 10, 35]), (2, 2, 3))
    picture = cv2.resize(corners.clip(0, 255).astype(np.uint8), CANVAS)
    _decorate(picture, random, shapes=random.integers(0, 4), lines=random.integers(0, 7))
    return picture


def emblem(random: np.random.Generator) -> np.ndarray:
    """A logo in BGRA: a full card, a band or a disc with artwork on it, or the artwork alone."""
    layer = np.zeros((*CANVAS[::-1], 4), np.uint8)
    ground = (*_colour(random).tolist(), 255)
    match random.integers(4):
        case 0:
            layer[:] = ground
        case 1:
            layer[:, WIDTH // 2 : -WIDTH // 2] = ground
        case 2:
            cv2.circle(layer, (WIDTH, HEIGHT), HEIGHT, ground, int(random.choice([-1, 14])))
    _decorate(layer, random, shapes=random.integers(1, 4), lines=random.integers(1, 3))
    return cv2.resize(layer, (WIDTH, HEIGHT), interpolation=cv2.INTER_AREA)


def wipe(random: np.random.Generator, steps: int) -> list[np.ndarray]:
    """BGRA layers of a logo that slides, grows or spins over the picture, at times with a flash in the middle."""
    logo, style = emblem(random), random.integers(3)
    heading, spin = random.choice([0, 0, np.pi, np.pi, np.pi / 2, 0.5]), random.choice([0, 0, 90, -200])
    ease, size, flash = random.choice([1, 1, 2]), random.uniform(0.9, 1.8), random.choice([0, 0, 0.7, 1])
    layers = []
    for phase in np.linspace(-1, 1, steps + 2)[1:-1]:
        away = np.sign(phase) * abs(phase) ** ease
        scale = size * (1, 1 - abs(away), 3**away)[style]
        placing = cv2.getRotationMatrix2D((WIDTH / 2, HEIGHT / 2), spin * away, scale)
        if style == 0:
            placing[:, 2] += away * (size + 1) / 2 * np.array([WIDTH * np.cos(heading), HEIGHT * np.sin(heading)])
        layer = cv2.warpAffine(logo, placing, (WIDTH, HEIGHT)) * (min(3 - 3 * abs(phase), 1) if style == 2 else 1.0)
        layers.append((layer + (255 - layer) * flash * max(1 - 1.6 * abs(phase), 0) ** 2).astype(np.uint8))
    return layers


def caption(random: np.random.Generator) -> np.ndarray:
    """A name or a score across the lower third, in BGRA."""
    layer = np.zeros((HEIGHT, WIDTH, 4), np.uint8)
    top, left = int(random.integers(HEIGHT * 2 // 3, HEIGHT - 8)), int(random.integers(4, WIDTH // 3))
    layer[top:-3, left:-left] = cv2.cvtColor(
        cv2.resize(card(random), (WIDTH - 2 * left, HEIGHT - 3 - top)), cv2.COLOR_BGR2BGRA
    )
    return layer


def overlaid(picture: np.ndarray, layer: np.ndarray) -> np.ndarray:
    """`layer` is BGRA with its colours already weighted by its alpha."""
    layer = cv2.resize(layer, picture.shape[1::-1])
    clear = cv2.cvtColor(255 - layer[..., 3], cv2.COLOR_GRAY2BGR)
    return cv2.add(cv2.multiply(picture, clear, scale=1 / 255), cv2.cvtColor(layer, cv2.COLOR_BGRA2BGR))


def _decorate(picture: np.ndarray, random: np.random.Generator, shapes: np.integer, lines: np.integer) -> None:
    for _ in range(shapes):
        colour, (x, y) = (*_colour(random).tolist(), 255), (random.uniform(0.25, 0.75, 2) * CANVAS).astype(int).tolist()
        width, height = random.integers(8, HEIGHT, 2).tolist()
        if random.random() < 0.5:
            cv2.ellipse(picture, (x, y), (width, height), 0, 0, 360, colour, int(random.choice([-1, 3, 8])))
        else:
            cv2.rectangle(picture, (x - width, y - height // 2), (x + width, y + height // 2), colour, -1)
    for _ in range(lines):
        text = "".join(random.choice(list(string.ascii_uppercase + "  "), random.integers(3, 14)))
        place = (random.uniform(0, (0.5, 1)) * CANVAS).astype(int).tolist()
        colour = (*_colour(random).tolist(), 255)
        cv2.putText(picture, text, place, cv2.FONT_HERSHEY_SIMPLEX, random.uniform(0.25, 0.9), colour, 2)


def _colour(random: np.random.Generator) -> np.ndarray:
    """Graphics favour white, black and strong colours."""
    return np.full(3, random.choice([10.0, 245.0])) if random.random() < 0.3 else 255 * random.beta(0.6, 0.7, 3)
