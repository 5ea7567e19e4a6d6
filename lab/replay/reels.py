"""Examples of transitions: one match's shots, edited together anew with cuts, dissolves and wipes."""

import cv2
import numpy as np

from ...core.replay.frames import every_frame
from ...core.replay.shots import LONGEST_STING
from ...core.replay.thumbnails import HEIGHT, WIDTH, Thumbnail
from ...core.replay.transitions import BLOCK, KINDS, RATE, on_steps, transition_features
from . import artwork
from .fitting import Rows, joined
from .retiming import Take

NONE, CUT, DISSOLVE, WIPE = range(len(KINDS))
UNCLEAR = -1
UNCLEAR_SECONDS = 0.4
MOST_QUIET_STEPS = 5000
SCENES_A_REEL = 20
KEPT = np.array([0.4, 1, 1, 0.4, 0])  # The share of each kind of step, with UNCLEAR last.


def reel_examples(takes: list[Take], reels: int, random: np.random.Generator) -> Rows:
    """Features and kinds of steps, from this many reels."""
    sources = [
        [cv2.resize(each, None, fx=0.5, fy=0.5, interpolation=cv2.INTER_AREA) for each in take.pictures]
        for take in takes
    ]
    examples = []
    for _ in range(reels):
        pictures, kinds = _reel(sources, random)
        if random.random() < 0.35:  # As after a rough conversion of frame rate.
            fresh = random.random(len(pictures)) < random.uniform(0.6, 0.95)
            pictures, kinds = _held(pictures, kinds, np.maximum.accumulate(np.arange(len(pictures)) * fresh))
        frames = every_frame([thumbnail_of(picture, step / RATE) for step, picture in enumerate(pictures)])
        kept = random.random(len(kinds)) < KEPT[kinds]
        examples.append((np.concatenate(list(transition_features(frames, np.arange(len(frames)))))[kept], kinds[kept]))
    return joined(examples)


def labelled_examples(frames: np.ndarray, labels: np.ndarray) -> Rows:
    """The same from real video: the insides of shots, and short graphics. Labels do not tell cuts from dissolves."""
    shown = on_steps(frames["time"])
    times, kinds = frames["time"][shown], np.full(len(shown), UNCLEAR)
    for label in labels:
        if label["shot_class"] != "graphic":
            kinds[(times > label["start"] + UNCLEAR_SECONDS) & (times < label["end"] - UNCLEAR_SECONDS)] = NONE
        elif label["end"] - label["start"] < LONGEST_STING:
            kinds[(times >= label["start"]) & (times < label["end"])] = WIPE
    quiet = np.flatnonzero(kinds == NONE)
    kinds[quiet[np.arange(len(quiet)) % (len(quiet) // MOST_QUIET_STEPS + 1) > 0]] = UNCLEAR
    blocks = zip(transition_features(frames, shown), np.split(kinds, range(BLOCK, len(kinds), BLOCK)), strict=True)
    return np.concatenate([block[own != UNCLEAR] for block, own in blocks]), kinds[kinds != UNCLEAR]


def thumbnail_of(picture: np.ndarray, time: float = 0) -> Thumbnail:
    """From BGR of a thumbnail's size."""
    planes = cv2.cvtColor(picture, cv2.COLOR_BGR2YUV_I420)
    blue, red = planes[HEIGHT:].reshape(2, HEIGHT // 2, WIDTH // 2)
    return Thumbnail(time, planes[:HEIGHT], blue, red)


def _held(pictures: list[np.ndarray], kinds: np.ndarray, shown: np.ndarray) -> tuple[list[np.ndarray], np.ndarray]:
    shown = shown.clip(0, len(pictures) - 1)
    cuts = np.searchsorted(shown, np.flatnonzero(kinds == CUT)).clip(0, len(shown) - 1)
    kinds = np.where(kinds[shown] == CUT, NONE, kinds[shown])
    kinds[cuts] = CUT
    return [pictures[index] for index in shown], kinds


def _reel(sources: list[list[np.ndarray]], random: np.random.Generator) -> tuple[list[np.ndarray], np.ndarray]:
    pictures: list[np.ndarray] = []
    kinds: list[int] = []
    chosen = alone = 0  # `alone` counts the latest scene's steps outside its opening transition.
    for _ in range(SCENES_A_REEL):
        chosen = (chosen + int(random.integers(1, max(len(sources), 2)))) % len(sources)
        kind = int(random.choice([CUT, DISSOLVE, WIPE], p=[0.45, 0.35, 0.2])) if pictures else NONE
        overlap = {
            DISSOLVE: random.integers(4, 26),
            WIPE: random.integers(10, 32),
            CUT: random.choice([0, 0, 0, 1, 2]),
        }.get(kind, 0)
        overlap = min(overlap, alone)
        kind = CUT if kind and overlap < 4 else kind
        alone = int(random.integers(6, 20) if random.random() < 0.08 else random.integers(32, 72))
        scene = _scene(sources[chosen], overlap + alone, random)
        first = len(pictures) - overlap
        pictures[first:] = _joined(pictures[first:], scene[:overlap], kind, random) + scene[overlap:]
        kinds[first:] = _marks(kind, overlap, len(scene))
    return pictures, np.array(kinds)


def _marks(kind: int, overlap: int, length: int) -> list[int]:
    marks = np.full(length, NONE)
    if kind == WIPE:
        marks[:overlap] = WIPE
    else:
        # Well inside a dissolve, but off its middle, either answer would do.
        marks[overlap // 6 : overlap - overlap // 6 + (0 < overlap < 3)] = UNCLEAR
        reach = 2 if kind == DISSOLVE else 0
        marks[overlap // 2 - reach : overlap // 2 + reach + 1] = kind
    return marks.tolist()


def _joined(old: list[np.ndarray], new: list[np.ndarray], kind: int, random: np.random.Generator) -> list[np.ndarray]:
    shares = np.linspace(0, 1, len(old) + 2)[1:-1]
    if kind == WIPE:
        shares = ((shares - 0.5) * random.choice([3, 6, 100]) + 0.5).clip(0, 1)
    mixed = [cv2.addWeighted(a, 1 - share, b, share, 0) for a, b, share in zip(old, new, shares, strict=True)]
    return list(map(artwork.overlaid, mixed, artwork.wipe(random, len(old)))) if kind == WIPE else mixed


def _scene(source: list[np.ndarray], length: int, random: np.random.Generator) -> list[np.ndarray]:
    """Part of a shot at some speed and framing, played back and forth if it is too short."""
    places = random.uniform(0, len(source)) + np.arange(length) * random.choice([0.5, 1, 1, 1, 1.5, 2, 2.5])
    last = max(len(source) - 1, 1)
    indices = np.minimum(last - np.abs(places % (2 * last) - last), len(source) - 1).astype(int)
    gain = random.uniform(0.8, 1.15)
    views = zip(indices, _views(length, random), strict=True)
    scene = [
        cv2.warpAffine(source[index], view, (WIDTH, HEIGHT), borderMode=cv2.BORDER_REFLECT) for index, view in views
    ]
    scene = [cv2.convertScaleAbs(picture, alpha=gain) for picture in scene]
    return _disturbed(scene, random)


def _views(length: int, random: np.random.Generator) -> np.ndarray:
    """Affine maps from a source to its thumbnail: fixed, or swinging and zooming as a hand-held close-up does."""
    knots = random.random((1 if random.random() < 0.6 else length // random.integers(8, 30) + 2, 3))
    closeness, x, y = cv2.resize(knots, (3, length), interpolation=cv2.INTER_CUBIC).clip(0, 1).T
    zoom = 1 + closeness * (random.choice([0, 1]) if len(knots) == 1 else 2.5)
    views = np.zeros((length, 2, 3))
    views[:, 0, 0] = views[:, 1, 1] = zoom / 2
    views[:, 0, 2], views[:, 1, 2] = x * (1 - zoom) * WIDTH, y * (1 - zoom) * HEIGHT
    if random.random() < 0.5:
        views[:, 0] = (0, 0, WIDTH - 1) - views[:, 0]
    return views


def _disturbed(scene: list[np.ndarray], random: np.random.Generator) -> list[np.ndarray]:
    """Things that happen within a shot: a caption comes up, a flash goes off, or somebody passes the lens."""
    step, chance = random.integers(len(scene)), random.random()
    if chance < 0.12:
        layer = artwork.caption(random)
        scene[step:] = [artwork.overlaid(picture, layer) for picture in scene[step:]]
    elif chance < 0.2:
        scene[step] = cv2.convertScaleAbs(scene[step], alpha=random.uniform(1.1, 1.5), beta=random.uniform(0, 40))
    elif chance < 0.28:
        figure, crossing = _blurred_figure(scene[0], random), scene[step : step + random.integers(6, 30)]
        for index, away in enumerate(np.linspace(-WIDTH, WIDTH, len(crossing)) * random.choice([-1, 1])):
            layer = cv2.warpAffine(figure, np.array([[1, 0, away], [0, 1, 0]]), (WIDTH, HEIGHT))
            scene[step + index] = artwork.overlaid(crossing[index], layer)
    return scene


def _blurred_figure(picture: np.ndarray, random: np.random.Generator) -> np.ndarray:
    """A large shape in the picture's own colours, in BGRA."""
    colours = random.choice(picture.reshape(-1, 3), (3, 2))
    figure = cv2.cvtColor(cv2.resize(colours, (WIDTH, HEIGHT)), cv2.COLOR_BGR2BGRA)
    axes = int(random.integers(12, WIDTH // 3)), int(random.integers(HEIGHT // 2, 2 * HEIGHT))
    outline = cv2.ellipse(np.zeros((HEIGHT, WIDTH), np.uint8), (WIDTH // 2, HEIGHT), axes, 0, 0, 360, 1, -1)
    return cv2.blur(cv2.copyTo(figure, outline), (7, 3))
