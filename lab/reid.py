"""`touchline train reid`: an OSNet for `--tracker deepsort`, fitted to the people that a finished result tracked."""

import json
from collections.abc import Callable, Iterator
from pathlib import Path

import numpy as np
import pyarrow.compute as pc
import torch
from safetensors.torch import save_file

from ..core.deepsort.osnet import as_input, cut_out, new_osnet
from ..core.deepsort.weights import FITTED_FILE
from ..core.errors import InputError
from ..core.match.locations import locate
from ..core.media.reader import Frame, read
from ..core.media.recording import Recording
from ..core.records import groups
from ..core.setup import open_source
from ..core.store import Result

# From a stand, players are seldom taller than this.
VARIANT, CROP = "osnet_x0_25", (32, 64)
FRAMES_A_CAMERA, FASTEST_RATE = 400, 5.0
BATCH = 32
BOX_JITTER = 0.04  # In heights: a result's boxes are steadier than a detector's.
FEWEST_CROPS = 5


def train_reid(result: Result, out: Path, steps: int, seed: int, on_step: Callable[[], None]) -> None:
    """Each id is a class, so the labels are the tracker's own, with its mistakes."""
    random = np.random.default_rng(seed)
    crops, people = _examples(result, random)
    torch.manual_seed(seed)
    network = new_osnet(VARIANT, people.max() + 1).to(memory_format=torch.channels_last)
    optimiser = torch.optim.AdamW(network.parameters(), weight_decay=0.05)
    schedule = torch.optim.lr_scheduler.OneCycleLR(optimiser, 4e-3, total_steps=steps)
    for _ in range(steps):
        chosen = random.integers(len(crops), size=BATCH)
        guesses = network(as_input(_varied(crops[chosen], random)))
        loss = torch.nn.functional.cross_entropy(guesses, torch.from_numpy(people[chosen]), label_smoothing=0.1)
        optimiser.zero_grad()
        loss.backward()
        optimiser.step()
        schedule.step()
        on_step()
    out.mkdir(parents=True, exist_ok=True)
    tensors = {name: each.contiguous() for name, each in network.state_dict().items()}
    save_file(tensors, out / FITTED_FILE, {"crop": json.dumps(CROP)})


def _examples(result: Result, random: np.random.Generator) -> tuple[np.ndarray, np.ndarray]:
    """Crops, and for each its person, counted from 0."""
    found = [pair for camera in result.match.cameras if camera.source for pair in _crops(result, camera.name, random)]
    ids = np.concatenate([np.zeros(0, int), *(ids for _, ids in found)])
    distinct, counts = np.unique(ids, return_counts=True)
    kept = np.isin(ids, distinct[counts >= FEWEST_CROPS])
    if (counts >= FEWEST_CROPS).sum() < 2:
        raise InputError("this needs a finished result that tracked two people or more on video")
    return np.concatenate([crops for crops, _ in found])[kept], np.unique(ids[kept], return_inverse=True)[1]


def _crops(result: Result, name: str, random: np.random.Generator) -> Iterator[tuple[np.ndarray, np.ndarray]]:
    table = result.boxes(name).filter(pc.field("role") != "ball")
    if not table.num_rows:
        return
    boxes = np.column_stack([table[column] for column in ("left", "top", "width", "height")])
    boxes = boxes + random.normal(0, BOX_JITTER, boxes.shape) * boxes[:, 3:] * (0.7, 0.7, 0.5, 1)
    ids, rows = table["id"].to_numpy(), dict(groups(table["frame"].to_numpy()))
    source = open_source(result.camera(name), locate(result.record["folder"]))
    assert isinstance(source, Recording)
    (start, end), last = result.extent().span, max(rows)
    for frame in read(source, start, min(FASTEST_RATE, FRAMES_A_CAMERA / (end - start)), threads=0):
        if isinstance(frame, Frame):
            if frame.number > last:
                return
            if frame.picture and frame.number in rows:
                yield cut_out(frame.picture, boxes[rows[frame.number]], CROP), ids[rows[frame.number]]


def _varied(crops: np.ndarray, random: np.random.Generator) -> np.ndarray:
    mirrored = random.random((len(crops), 1, 1, 1)) < 0.5
    gains = random.uniform(0.8, 1.2, (len(crops), 1, 1, 1))
    return (np.where(mirrored, crops[:, :, ::-1], crops) * gains).clip(0, 255).astype(np.float32)
