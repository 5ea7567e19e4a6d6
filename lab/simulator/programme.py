"""A short programme feed of a simulated match: live play, a roar, and its replay in slow motion between logo wipes."""

from collections.abc import Iterator
from itertools import chain
from pathlib import Path

import cv2
import numpy as np

from ...core.drawing.strokes import draw_text
from ...core.media.writer import SOUND_RATE, write_video
from .filming import KITS, film
from .play import Play
from .rig import SimulatedCamera, framing

SIZE, FPS = (640, 360), 25
# Seconds of match: when the crowd rises, when the director cuts to a player, and the replay's place in the feed.
ROAR, CLOSE_UP, REPLAY = 5.0, 7.0, (9.0, 15.0)
SLOWED = 3
WIPE_FRAMES = 16
GANTRY, BEHIND_GOAL = np.array([0, -62.0, 24]), np.array([-66, -14.0, 13])
ENCODING = {"preset": "veryfast", "crf": "21", "threads": "1"}
# Hertz and decibels of a crowd's spectrum.
MURMUR = [(40, -14), (200, -2), (450, 0), (900, -5), (2000, -15), (4000, -26), (8000, -42), (24000, -80)]
CHEER = [(40, -22), (250, -10), (550, -2), (850, 0), (1300, -2), (2200, -12), (3000, -13), (8000, -38), (24000, -80)]
ROAR_GAIN, ROAR_SECONDS = 6.0, 6.5


def add_programme(match: Path, seconds: float, play: Play | None = None) -> None:
    """Write the feed beside a simulated match file, and name it there."""
    play, name = play or Play(), "programme.mp4"
    pictures = ((number / FPS, _wiped(picture, number)) for number, picture in enumerate(_shots(play, seconds)))
    sound = _crowd(seconds, np.random.default_rng(play.seed))
    write_video(match.with_name(name), pictures, FPS, ENCODING, [np.stack([sound, sound])])
    with match.open("a") as file:
        file.write(f'\n[broadcast]\nsource = "{name}"\noffset = 0\n')


def _shots(play: Play, seconds: float) -> Iterator[np.ndarray]:
    replayed = _shot(play, ROAR - (REPLAY[1] - REPLAY[0]) / SLOWED, ROAR, BEHIND_GOAL, 9)
    return chain(
        _shot(play, 0, CLOSE_UP, GANTRY, 17),
        _shot(play, CLOSE_UP, REPLAY[0], GANTRY * (1, 1, 0.4), 2.5),
        (picture for picture in replayed for _ in range(SLOWED)),
        _shot(play, REPLAY[1], seconds, GANTRY, 17),
    )


def _shot(play: Play, start: float, end: float, position: np.ndarray, reach: float) -> Iterator[np.ndarray]:
    """From a camera that takes in `reach` metres around the ball."""
    around = play.ball((start + end) / 2) + reach * np.array([(-1, -1), (1, -1), (1, 1), (-1, 1)])
    camera = SimulatedCamera("programme", framing(around, position, SIZE, bend=1), FPS, offset=start)
    return (picture for _, picture in film(play, camera, end, KITS, shade=0))


def _wiped(picture: np.ndarray, number: int) -> np.ndarray:
    """A card slides across each end of the replay, and covers the cut."""
    phase = min((2 * (number - edge * FPS) / WIPE_FRAMES for edge in REPLAY), key=abs)
    if abs(phase) >= 1:
        return picture
    card = np.full_like(picture, (120, 40, 24))
    cv2.circle(card, (SIZE[0] // 2, SIZE[1] // 2), 140, (138, 224, 53), 14, cv2.LINE_AA)
    draw_text(card, "REPLAY", np.array(SIZE) / 2, 52, (255, 255, 255))
    slide = np.array([[1, 0, round(phase * SIZE[0])], [0, 1, 0]], float)
    return cv2.warpAffine(card, slide, SIZE, picture.copy(), borderMode=cv2.BORDER_TRANSPARENT)


def _crowd(seconds: float, random: np.random.Generator) -> np.ndarray:
    times = np.arange(round(seconds * SOUND_RATE)) / SOUND_RATE
    swell = np.interp(times - ROAR, [-0.4, 0.2, 0.7 * ROAR_SECONDS, ROAR_SECONDS + 1], [0, 1, 0.8, 0])
    sound = _voices(MURMUR, times, random) + ROAR_GAIN * swell * _voices(CHEER, times, random)
    return (0.7 * sound / np.abs(sound).max()).astype(np.float32)


def _voices(spectrum: list[tuple[int, int]], times: np.ndarray, random: np.random.Generator) -> np.ndarray:
    """Noise of that colour, whose loudness wanders."""
    hertz, decibels = np.array(spectrum).T
    gains = 10 ** (np.interp(np.fft.rfftfreq(len(times), 1 / SOUND_RATE), hertz, decibels) / 20)
    noise = np.fft.irfft(np.fft.rfft(random.normal(size=len(times))) * gains, len(times))
    knots = np.arange(0, times[-1] + 1, 0.3)
    return noise / noise.std() * np.interp(times, knots, random.normal(1, 0.06, len(knots)))
