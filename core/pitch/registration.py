"""Placing a camera on the pitch from clicked points, and judging the points and the outcome."""

from dataclasses import dataclass, field, replace

import numpy as np

from ..errors import InputError
from ..match.locations import AnyPath
from ..match.spec import Pitch
from ..match.tables import read_numbers
from .camera import CameraModel
from .family import ORIGIN, Family
from .fitting import Correspondences, fit_camera
from .solving import cost, linearised, refine

POINT_COLUMNS = ("u", "v", "x", "y")
MOST_POINTS = 500
# A wrong point misses by this many times the usual miss, and by more than a pitch's own unevenness.
WRONG_FACTOR, WRONG_METRES = 6.0, 1.0
# Fewer points cannot outvote a wrong one.
FEWEST_TO_REJECT = 6
WORST_USABLE_METRES = 3.0
# A panorama has more freedom than a lens, so it needs more points and must explain them clearly better.
FEWEST_FOR_PANORAMA, PANORAMA_MARGIN = 10, 25.0
WIDEST_FRAME = 2.0  # Wider pictures than this are usually stitched.
VAGUEST_POSITION = 0.1  # As a share of the distance to the points.


@dataclass(frozen=True)
class Registration:
    camera: CameraModel
    points: np.ndarray  # Rows of u, v, x, y, as given.
    rejected: list[int]  # Data rows, from 1.
    error: float | None  # Median metres for a point left out of the fit; four points have none to spare.
    found: bool = False  # From the lines alone: its points are made, and its error is the fit's own estimate.
    pitch: tuple[float, float] | None = None  # The size that its lines show, where that is not the match's.
    # Rows of u, v, the normal, the scale and the contrast of points on painted lines, by which to follow the camera,
    anchors: np.ndarray = field(default_factory=lambda: np.zeros((0, 6)))
    moment: float = 0.0  # and the second of its recording at which they were there.
    remark: str | None = None  # A warning from its lines.

    @property
    def right_points(self) -> np.ndarray:
        return np.delete(self.points, [row - 1 for row in self.rejected], axis=0)

    def on(self, pitch: Pitch) -> Pitch:
        """The pitch that it was fitted to, given the match's."""
        return Pitch(length=self.pitch[0], width=self.pitch[1]) if self.pitch else pitch

    def turned(self) -> "Registration":
        return replace(self, camera=self.camera.turned(), points=self.points * (1, 1, -1, -1) + 0.0)


def read_points(path: AnyPath) -> np.ndarray:
    return read_numbers(path, POINT_COLUMNS, most_bytes=1 << 20)


def register_file(path: AnyPath, size: tuple[int, int]) -> Registration:
    points = read_points(path)
    try:
        return register(points, size)
    except InputError as error:
        raise InputError(f"{path}: {error}") from None


def register(table: np.ndarray, size: tuple[int, int]) -> Registration:
    if len(table) > MOST_POINTS:
        raise InputError(f"{len(table)} points are more than the limit of {MOST_POINTS}")
    _check_units(table, size)
    points, fit = _fit(table, size)
    wrong = _wrong_points(points, fit)
    if wrong.sum() > len(table) / 3:
        raise InputError(f"the points disagree: data rows {_rows(wrong)} fit no camera with the rest")
    if wrong.any():  # From scratch, so that the outcome is the one that the right points alone give.
        points, fit = _fit(table[~wrong], size)
    misses = _metres_off(points, fit)
    if (np.median(misses) if len(misses) >= FEWEST_TO_REJECT else misses.max()) > WORST_USABLE_METRES:
        raise InputError("the points fit no camera; check each row, or add points so that a wrong one shows")
    points = points.on_real_ground(points.family.camera(fit))
    fit = refine(points, fit)
    located = fixes_position(fit, np.linalg.inv(linearised(points, fit)[0]), points.ground)
    camera = replace(points.family.camera(fit), located=located)
    return Registration(camera, table, _rows(wrong), _left_out_error(points, fit))


def _rows(chosen: np.ndarray) -> list[int]:
    return (np.flatnonzero(chosen) + 1).tolist()


def _check_units(table: np.ndarray, size: tuple[int, int]) -> None:
    if len(table) < 4:
        raise InputError(f"too few points: {len(table)} given, and at least 4 are needed")
    if (np.abs(table[:, :2] / size - 0.5) > 0.55).any(axis=1).mean() > 0.25:
        raise InputError(f"many points lie outside the {size[0]} x {size[1]} picture; were they clicked at this size?")
    if np.ptp(table[:, :2], axis=0).max() < 0.02 * max(size):
        raise InputError("the points are all in one spot of the picture; u and v must be pixels")
    if (np.abs(table[:, 2:]) > (70, 55)).any(axis=1).mean() > 0.25:
        raise InputError("many points lie far off any pitch; x and y must be metres from the centre spot")


def _fit(table: np.ndarray, size: tuple[int, int]) -> tuple[Correspondences, np.ndarray]:
    """Through a lens or, where that leaves much unexplained, as a panorama; on level ground."""
    points = Correspondences.clicked(table, Family(size))
    if not (_spans_plane(points.ground) and _spans_plane(points.pixels)):
        raise InputError("the points are collinear or repeated; four are needed with no three on one line")
    if _is_mirrored(points):
        raise InputError("the points are mirrored; seen from the main touchline, x runs right and y runs away from you")
    fit = fit_camera(points)
    unexplained = np.inf if fit is None else cost(points, fit)
    suspect = size[0] > WIDEST_FRAME * size[1] or unexplained > PANORAMA_MARGIN + 2 * len(table)
    if suspect and len(table) >= FEWEST_FOR_PANORAMA:
        swept = Correspondences.clicked(table, Family(size, panoramic=True))
        if (other := fit_camera(swept)) is not None and cost(swept, other) < unexplained - PANORAMA_MARGIN:
            return swept, other
    if fit is None:
        raise InputError("the points fit no camera; check each row")
    return points, fit


def _spans_plane(points: np.ndarray) -> bool:
    """Whether at least two points lie off any one line."""
    distinct = np.unique(points, axis=0)
    if len(distinct) < 4:
        return False
    spreads = np.array([np.linalg.eigvalsh(np.cov(np.delete(distinct, i, 0).T)) for i in range(len(distinct))])
    return bool((spreads[:, 0] > 0.004**2 * spreads[:, 1]).all())


def _is_mirrored(points: Correspondences) -> bool:
    """Seen from above, every triangle turns the other way in the picture, where v runs down."""
    triples = np.random.default_rng(0).integers(len(points.pixels), size=(2000, 3))
    shown, true = (np.linalg.det(np.diff(each[triples], axis=1)) for each in (points.pixels, points.ground))
    return bool(shown @ np.sign(true) > 0.5 * np.abs(shown).sum())


def _metres_off(points: Correspondences, fit: np.ndarray) -> np.ndarray:
    ground = points.family.camera(fit).to_ground(points.pixels)
    return np.nan_to_num(np.linalg.norm(ground - points.ground, axis=1), nan=1e3)


def _wrong_points(points: Correspondences, fit: np.ndarray) -> np.ndarray:
    misses = np.linalg.norm(points.misses(fit), axis=1)
    stands_out = misses > WRONG_FACTOR * max(np.median(misses), 1)
    return stands_out & (_metres_off(points, fit) > WRONG_METRES) & (len(misses) >= FEWEST_TO_REJECT)


def fixes_position(fit: np.ndarray, covariance: np.ndarray, ground: np.ndarray) -> bool:
    doubt = np.sqrt(covariance.diagonal()[ORIGIN].sum())
    return bool(doubt < VAGUEST_POSITION * np.median(np.linalg.norm(ground - fit[ORIGIN][:2], axis=1)))


def _left_out_error(points: Correspondences, fit: np.ndarray) -> float | None:
    rows = np.arange(len(points.pixels))
    if len(rows) == 4:
        return None
    # Among many points, one less moves the fit so little that a single step reaches the new one.
    refits = (refine(points.only(rows != row), fit, steps=10 if len(rows) < 16 else 1) for row in rows)
    return float(np.median([_metres_off(points.only(rows == row), refit)[0] for row, refit in enumerate(refits)]))
