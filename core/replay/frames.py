"""From thumbnails to one small record a frame. A record depends only on the frames of the HISTORY before it."""

from bisect import bisect_left
from collections.abc import Iterable, Iterator, Sequence

import cv2
import numpy as np

from .fitted import Network
from .grass import CELLS, grass_cells
from .looks import CLASSES, look_at
from .motion import MOTION, motion_of
from .tempo import SPAN, TEMPO_FEATURES, TempoMeter
from .thumbnails import HEIGHT, LONGEST_STEP, SAMPLE_RATE, WIDTH, Thumbnail, tick

HISTORY = 2.0
BATCH = 100
LAGS = 4
LUMA_CELLS, CHROMA_CELLS, CHANGE_CELLS = (12, 6), (6, 3), (6, 3)
LUMA_VALUES, CHROMA_VALUES = LUMA_CELLS[0] * LUMA_CELLS[1], CHROMA_CELLS[0] * CHROMA_CELLS[1]
FRAME = np.dtype(
    [
        ("time", "f8"),
        ("change", "f2", LAGS),  # RMS difference from each of the frames before.
        ("difference", "f2"),  # Mean absolute difference from the frame before.
        ("contrast", "f4"),
        ("sharpness", "f2"),
        ("local_change", "u1", CHANGE_CELLS[0] * CHANGE_CELLS[1]),  # 32 log(1 + difference) in each cell.
        ("mosaic", "u1", LUMA_VALUES + 2 * CHROMA_VALUES),  # Y, then Cb, then Cr.
        ("sampled", "?"),  # The rest is measured only on these frames, SAMPLE_RATE times a second.
        ("estimated", "?"),  # The stream had no vectors to read.
        ("classes", "f2", len(CLASSES)),
        ("grass", "u1", (*CELLS[::-1], 4)),
        ("largest_object", "f2"),
        ("motion", "f2", len(MOTION)),
        ("tempo", "f2", TEMPO_FEATURES),
    ]
)


def measure(thumbnails: Iterable[Thumbnail], looks: Network, size: int = BATCH) -> Iterator[np.ndarray]:
    """FRAME records in batches, as the thumbnails arrive."""
    meter = TempoMeter()
    for earlier, batch in _batches(thumbnails, size):
        rows, known = every_frame(batch, earlier), earlier + batch
        times = [each.time for each in known]
        for index in range(len(earlier), len(known)):
            if not index or tick(times[index], SAMPLE_RATE) != tick(times[index - 1], SAMPLE_RATE):
                recent = known[bisect_left(times, times[index] - LONGEST_STEP) : index + 1]
                _sample(rows[index - len(earlier)], recent, meter, looks)
        yield rows


def _batches(thumbnails: Iterable[Thumbnail], size: int) -> Iterator[tuple[list[Thumbnail], list[Thumbnail]]]:
    """Each batch, after the frames that lead up to it without a break."""
    earlier: list[Thumbnail] = []
    batch: list[Thumbnail] = []
    for each in thumbnails:
        broken = bool(batch) and each.time - batch[-1].time > LONGEST_STEP
        if broken or len(batch) == size:
            yield earlier, batch
            earlier, batch = [] if broken else batch, []
        batch.append(each)
    if batch:
        yield earlier, batch


def every_frame(batch: Sequence[Thumbnail], earlier: Sequence[Thumbnail] = ()) -> np.ndarray:
    """The measures that all frames get. They are sums of integers, so no batching can change them."""
    lumas = [each.luma for each in (*(earlier[-LAGS:] or [batch[0]] * LAGS), *batch)]
    own, count, root = lumas[LAGS:], len(batch), np.sqrt(WIDTH * HEIGHT)
    stacked = np.concatenate(lumas[LAGS - 1 :])
    rows = np.zeros(count, FRAME)
    rows["time"] = [each.time for each in batch]
    rows["change"] = np.transpose([list(map(cv2.norm, own, lumas[LAGS - lag :])) for lag in range(1, LAGS + 1)]) / root
    local = _cell_means(cv2.absdiff(stacked[HEIGHT:], stacked[:-HEIGHT]), count, CHANGE_CELLS)
    rows["difference"], rows["local_change"] = local.mean(axis=1), 32 * np.log1p(local)
    rows["contrast"] = [cv2.meanStdDev(luma)[1].item() for luma in own]
    rows["sharpness"] = np.array([cv2.norm(luma[1:], luma[:-1]) for luma in own]) / root
    blue, red = np.concatenate([each.blue for each in batch]), np.concatenate([each.red for each in batch])
    planes = ((stacked[HEIGHT:], LUMA_CELLS), (blue, CHROMA_CELLS), (red, CHROMA_CELLS))
    rows["mosaic"] = np.hstack([_cell_means(pixels, count, cells) for pixels, cells in planes]).round()
    return rows


def _cell_means(stacked: np.ndarray, count: int, cells: tuple[int, int]) -> np.ndarray:
    """One row for each of `count` pictures that lie one below another."""
    columns, rows = cells
    bands = stacked.reshape(count * rows, -1, stacked.shape[1]).sum(axis=1, dtype=np.uint16)
    width = stacked.shape[1] // columns
    sums = bands.reshape(-1, width).astype(np.float32) @ np.ones(width, np.float32)
    return sums.reshape(count, -1) * (count * rows * columns / stacked.size)


def _sample(row: np.void, recent: list[Thumbnail], meter: TempoMeter, looks: Network) -> None:
    """Fill in the costly measures for the last of the `recent` frames."""
    now = recent[-1]
    look = look_at(now)
    row["sampled"], row["classes"] = True, looks.probabilities(look.features)
    row["grass"], row["largest_object"] = grass_cells(look.picture, look.grass), look.largest_object
    before, middle = (min(recent, key=lambda each: abs(now.time - each.time - ago)) for ago in (2 * SPAN, SPAN))
    tempo = meter(before.luma, middle.luma, now.luma)
    streamed = [each.vectors for each in recent if each.vectors is not None]
    row["tempo"], row["estimated"] = tempo.features, not streamed
    row["motion"] = motion_of(streamed[-1] if streamed else tempo.vectors, tempo.texture)
