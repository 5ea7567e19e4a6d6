"""Finding a camera's anchors in a picture: near where they are expected, or anywhere that a knock could put them."""

from collections.abc import Callable, Iterator
from itertools import product

import cv2
import numpy as np
from scipy.linalg import eigh
from scipy.spatial.transform import Rotation

from ..media.picture import Picture
from ..pitch.camera import CameraModel
from .strokes import at_most

ACROSS, ALONG = np.arange(-10, 11), np.array([-2, 0, 2])  # Where to look, in units of an anchor's scale.
SIDE = 2
# Where to watch a line, the share of its contrast that counts as a change, and the share of lines that people change.
WATCHED, CHANGE, PASSERS_BY = np.arange(-2, 3), 0.4, 0.12
FAINTEST = 0.4  # Of an anchor's own contrast.
# Of what all the anchors tell about a turn, the share that those found must tell, about every axis.
ENOUGH = 0.3
OUT_OF_VIEW = 0.2  # How much an anchor that has left the picture is still missed.
HUNT_WIDTH, HUNT_ANCHORS, HUNT_STARTS = 640, 64, 4
# In degrees: the most tilt or pan that is followed, and the rolls that are tried.
HARDEST_KNOCK, ROLLS = 8.0, (0, -1.2, 1.2, -2.4, 2.4)


class Anchors:
    def __init__(self, camera: CameraModel, anchors: np.ndarray) -> None:
        self._camera, self._scales, self._contrasts = camera, anchors[:, 4], anchors[:, 5]
        pixels, along = anchors[:, :2], anchors[:, [3, 2]] * (1, -1)
        self._rays = camera.rays(np.vstack([pixels, pixels + along])) @ camera.rotation.T
        nudged = (self._placed(cv2.Rodrigues(turn)[0])[0] for turn in np.eye(3) * 1e-5)
        self._slopes = np.column_stack([((each - pixels) * anchors[:, 2:4]).sum(axis=1) * 1e5 for each in nudged])
        self._diagonals_a_radian = np.abs(self._slopes).max(axis=0) / np.hypot(*camera.size)

    def apart(self, one: np.ndarray, other: np.ndarray) -> float:
        """How far lines move between two turns, in diagonals of the picture."""
        return float(np.linalg.norm(cv2.Rodrigues(one @ other.T)[0][:, 0] * self._diagonals_a_radian))

    def locked(self, picture: Picture, turn: np.ndarray) -> np.ndarray | None:
        """The turn near this one that puts the anchors on their lines."""
        for _ in range(4):
            pixels, along = self._placed(turn)
            offsets, seen = self._offsets(picture, pixels, along)
            step, agree = self._solved(offsets, seen)
            turn = cv2.Rodrigues(step)[0] @ turn
            if np.abs(self._slopes @ step).max() < 1.5:
                return turn if self._tell_enough(agree, self._camera.shows(pixels)) else None
        return None

    def watch(self, picture: Picture, turn: np.ndarray) -> Callable[[Picture], bool]:
        """A quick test of whether a later picture has its lines just where this one has."""
        pixels, along = self._placed(turn)
        points = pixels + WATCHED[:, None, None] * (along[:, ::-1] * (-1, 1)) * self._scales[:, None]
        before, telling = picture.brightness_at(points), self._slopes.T**2 * self._camera.shows(pixels)

        def is_same(later: Picture) -> bool:
            changed = np.abs(np.log(later.brightness_at(points) / before)).max(axis=0) > CHANGE * self._contrasts
            return bool((telling @ changed < PASSERS_BY * telling.sum(axis=1)).all())

        return is_same

    def hunted(self, picture: Picture) -> np.ndarray | None:
        locked = (self.locked(picture, start) for start in self.likely_turns(picture))
        return next((turn for turn in locked if turn is not None), None)

    def likely_turns(self, picture: Picture) -> Iterator[np.ndarray]:
        """Those that put most anchors on bright lines, best first, to a few pixels."""
        shrink = max(picture.size[0] / HUNT_WIDTH, 1)
        grey = cv2.cvtColor(picture.crop(0, 0, *picture.size, shrink), cv2.COLOR_BGR2GRAY)
        lines = cv2.morphologyEx(cv2.log(grey + np.float32(12)), cv2.MORPH_TOPHAT, np.ones((5, 5)))
        # Capped, so that a crowd's glitter counts for no more than paint; less its surroundings, so for nothing.
        lines = cv2.GaussianBlur(np.minimum(lines, 0.25), (0, 0), 1.5)
        lines = cv2.subtract(lines, cv2.GaussianBlur(lines, (0, 0), 6))
        step = 3 * shrink / self._camera.focal[0, 0]
        reach = min(np.radians(HARDEST_KNOCK), 30 * step)
        sweep = np.arange(-reach, reach + step / 2, step)
        turns = np.array(list(product(sweep, sweep, np.radians(ROLLS))))
        scores = self._on_lines(lines, shrink, turns)
        for _ in range(HUNT_STARTS):
            best = turns[scores.argmax()]
            nearby = best + np.array(list(product(range(-2, 3), repeat=3))) * (step / 2, step / 2, 0.005)
            yield cv2.Rodrigues(nearby[self._on_lines(lines, shrink, nearby).argmax()])[0]
            scores[np.abs(turns - best)[:, :2].max(axis=1) < 2.5 * step] = -np.inf

    def _on_lines(self, lines: np.ndarray, shrink: float, turns: np.ndarray) -> np.ndarray:
        rays = at_most(self._rays[: len(self._scales)], HUNT_ANCHORS) @ Rotation.from_rotvec(-turns).as_matrix()
        pixels = np.nan_to_num(self._camera.pixels(rays.reshape(-1, 3)) / shrink - 0.5, nan=-9).astype(np.float32)
        columns, rows = pixels.T.reshape(2, len(turns), -1)
        return cv2.remap(lines, columns, rows, cv2.INTER_LINEAR).sum(axis=1)

    def _placed(self, turn: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        """Each anchor's pixel, and about a pixel's step along its line."""
        pixels, ahead = np.split(np.nan_to_num(self._camera.pixels(self._rays @ turn.T), nan=-1), 2)
        return pixels, ahead - pixels

    def _offsets(self, picture: Picture, pixels: np.ndarray, along: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        """Pixels from each anchor across to the brightest ridge near it, and whether that could be its line."""
        along = along * self._scales[:, None]
        steps = ALONG[:, None, None, None] * along + ACROSS[:, None, None] * (along[:, ::-1] * (-1, 1))
        profiles = np.log(picture.brightness_at(pixels + steps).mean(axis=0))
        ridges = profiles[SIDE:-SIDE] - np.maximum(profiles[: -2 * SIDE], profiles[2 * SIDE :])
        # Far lines lie close together, so the nearer of two is preferred.
        peaks = (ridges * (1 - np.abs(ACROSS[SIDE:-SIDE, None]) / 20)).argmax(axis=0)
        anchors = np.arange(len(peaks))
        before, middle, after = (profiles[peaks + SIDE + step, anchors] for step in (-1, 0, 1))
        shifts = ((after - before) / np.maximum(2 * (2 * middle - before - after), 1e-3)).clip(-0.5, 0.5)
        seen = (ridges[peaks, anchors] > FAINTEST * self._contrasts) & self._camera.shows(pixels)
        return (ACROSS[peaks + SIDE] + shifts) * self._scales, seen

    def _solved(self, offsets: np.ndarray, seen: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        """The small turn that explains the offsets, and the anchors that agree with it."""
        misses, errors = np.zeros(len(offsets)), 0.7 + 0.5 * self._scales
        for looseness in (4, 2, 1, 1):
            weighted = self._slopes.T * (seen / (errors**2 + (misses / looseness) ** 2))
            step = np.linalg.solve(weighted @ self._slopes + np.eye(3), weighted @ offsets)
            misses = offsets - self._slopes @ step
        return step, seen & (np.abs(misses) < errors)

    def _tell_enough(self, agree: np.ndarray, shown: np.ndarray) -> bool:
        """Touchlines alone agree with any pan, however many anchors lie on them."""
        told, due = (self._slopes.T * weights @ self._slopes for weights in (agree, np.where(shown, 1, OUT_OF_VIEW)))
        return bool(eigh(told, due + np.eye(3), eigvals_only=True)[0] > ENOUGH)
