"""`touchline train detector`: from labelled stills to a model folder."""

from collections.abc import Callable
from pathlib import Path

from ...core.boxes import PERSON
from ...core.errors import InputError
from .dataset import load_stills
from .export import export
from .fit import Batches, fit, new_network
from .scenes import SceneMaker

RANGE_BATCHES = 12


def train_detector(
    sets: list[Path], out: Path, steps: int, seed: int, device: str, on_step: Callable[[float], None]
) -> None:
    """Fit a new network to the train and val splits of every set, and write it to `out`."""
    stills = [still for each in sets for split in ("train", "val") for still in load_stills(each, split)]
    if not any(PERSON in still.kinds for still in stills):
        raise InputError("these sets hold no labelled people; labels/ must lie beside images/")
    batches = Batches(SceneMaker(stills), steps, seed)
    network = new_network(seed)
    fit(network, batches, device, on_step)
    export(network, [batches[index][0] for index in range(RANGE_BATCHES)], out)
