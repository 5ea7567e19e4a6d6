"""Ridge points joined into smooth strokes, which are sampled evenly."""

from collections.abc import Iterator

import numpy as np
from scipy.sparse import coo_array
from scipy.sparse.csgraph import connected_components
from scipy.spatial import KDTree

from ..records import groups
from .grass import Grass
from .ridges import find_ridges

# `weight` runs from 0 to 1 with how much the stroke looks like paint.
SAMPLE = np.dtype(
    [("pixel", "f8", 2), ("along", "f8", 2), ("stroke", "i4"), ("scale", "f4"), ("contrast", "f4"), ("weight", "f8")]
)
SHORTEST, SPACING = 0.011, 0.004  # In diagonals of the picture.
LINK_REACH, LINK_ASIDE, LINK_TURN = 4.0, 0.9, np.cos(np.radians(17))
WOBBLE = 0.9  # Pixels of its level by which a stroke may leave a smooth curve.
FEWEST_POINTS = 7
PLAIN_CONTRAST, OFF_GRASS_WEIGHT = 0.08, 0.2


def find_strokes(picture: np.ndarray, grass: Grass) -> np.ndarray:
    """`SAMPLE` records, in order along each stroke."""
    strokes = list(_strokes(find_ridges(picture, grass.mask), float(np.hypot(*picture.shape[:2]))))
    if not strokes:
        return np.zeros(0, SAMPLE)
    for number, stroke in enumerate(strokes):
        stroke["stroke"] = number
    samples = np.concatenate(strokes)
    plain = grass.lies_beside(picture, samples["pixel"], normals(samples) * (4 * samples["scale"][:, None] + 2))
    shares = np.bincount(samples["stroke"], plain) / np.bincount(samples["stroke"])
    on_grass = np.interp(shares, (0.2, 0.7), (OFF_GRASS_WEIGHT, 1))[samples["stroke"]]
    samples["weight"] = on_grass * np.minimum(samples["contrast"] / PLAIN_CONTRAST, 1)
    return samples


def at_most(rows: np.ndarray, count: int) -> np.ndarray:
    """So many of the rows, evenly spaced."""
    return rows[np.linspace(0, len(rows) - 1, min(len(rows), count)).astype(int)]


def normals(samples: np.ndarray) -> np.ndarray:
    return samples["along"][:, ::-1] * (-1, 1)


def _strokes(ridges: np.ndarray, diagonal: float, shortest: float = SHORTEST) -> Iterator[np.ndarray]:
    least = 0.7 * shortest * diagonal  # A point stands for about its scale in length.
    if len(ridges) < FEWEST_POINTS or ridges["scale"].sum() < least:
        return
    chains = _chains(ridges)
    long_enough = np.bincount(chains, ridges["scale"])[chains] >= least
    ridges, chains = ridges[long_enough], chains[long_enough]
    for _, rows in groups(chains):
        if len(rows) >= FEWEST_POINTS:
            yield from _smooth_pieces(ridges[rows], diagonal, shortest)


def _chains(ridges: np.ndarray) -> np.ndarray:
    """A label for each point, shared by those that continue each other."""
    pixels, across, scales = ridges["pixel"], ridges["normal"], ridges["scale"]
    distances, neighbours = KDTree(pixels).query(pixels, FEWEST_POINTS)
    scale = np.maximum(scales[:, None], scales[neighbours])
    aside = np.abs(np.einsum("nkj,nj->nk", pixels[neighbours] - pixels[:, None], across))
    aligned = np.abs(np.einsum("nkj,nj->nk", across[neighbours], across)) > LINK_TURN
    rows, columns = np.nonzero((distances < LINK_REACH * scale) & (aside < LINK_ASIDE * scale) & aligned)
    links = coo_array((np.ones(len(rows), bool), (rows, neighbours[rows, columns])), shape=(len(ridges),) * 2)
    return connected_components(links, directed=False)[1]


def _smooth_pieces(chain: np.ndarray, diagonal: float, shortest: float) -> Iterator[np.ndarray]:
    """The chain if one gentle curve fits it, and otherwise the pieces of its parts."""
    middle = chain["pixel"].mean(axis=0, dtype=float)
    offsets = chain["pixel"] - middle
    axes = np.linalg.eigh(offsets.T @ offsets)[1][:, ::-1]
    along, aside = (offsets @ axes).T
    length = np.ptp(along)
    if length < shortest * diagonal:
        return
    degree = 1 + (length > 0.02 * diagonal) + (length > 0.15 * diagonal)
    curve = np.linalg.lstsq(np.vander(along / length, degree + 1), aside, rcond=None)[0]
    if np.quantile(np.abs(np.polyval(curve, along / length) - aside) / chain["scale"], 0.97) > WOBBLE:
        first = along < _cut(along, aside)
        # The tight end of a circle comes in short pieces, which are known to be paint by what they belong to.
        shortest = SPACING if length > 3 * SHORTEST * diagonal else shortest
        yield from _strokes(chain[first], diagonal, shortest)
        yield from _strokes(chain[~first], diagonal, shortest)
        return
    count = round(length / (SPACING * diagonal))
    places = along.min() + (np.arange(count) + 0.5) * length / count
    slopes = np.polyval(np.polyder(curve), places / length) / length
    samples = np.zeros(count, SAMPLE)
    samples["pixel"] = middle + np.column_stack([places, np.polyval(curve, places / length)]) @ axes.T
    samples["along"] = np.column_stack([np.ones(count), slopes]) / np.hypot(1, slopes)[:, None] @ axes.T
    samples["scale"], samples["contrast"] = np.median(chain["scale"]), np.median(chain["contrast"])
    yield samples


def _cut(along: np.ndarray, aside: np.ndarray) -> float:
    """Where the chain is farthest from its chord, as at a corner, but never near an end."""
    ends = [along.argmin(), along.argmax()]
    farthest = along[np.abs(aside - np.interp(along, along[ends], aside[ends])).argmax()]
    return float(np.clip(farthest, *(along.min() + np.ptp(along) * np.array([0.3, 0.7]))))
