"""The open recordings that mixes are made from, split by recording and by speaker."""

import math
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from ...core.errors import InputError
from ...core.sound.blocks import MARGIN, RATE, read_blocks
from .effects import at_unit_level
from .truth import required_track

# Training has two halves, so that settings can be chosen by fitting to one and scoring on the other.
FIRST, SECOND, TEST = "first", "second", "test"
ALL = (0.0, math.inf)

# Each crowd recording's part and what its stretches hold, model-labelled from spectrograms. The key starts its name.
CROWDS: dict[str, tuple[str, dict[str, list[tuple[float, float]]]]] = {
    "494360": (
        FIRST,
        {
            "murmur": [(11, 17), (19, 36), (58, 66), (81, 92), (118, 133)],
            "chant": [(38, 51), (68, 80), (94, 105), (149, 156)],
            "cheer": [(113.3, 117), (141.3, 147)],
        },
    ),
    "237683": (SECOND, {"murmur": [(10, 14.5)], "cheer": [(0.3, 2.5), (3.7, 8)]}),
    "196461": (SECOND, {"cheer": [(0.3, 10)]}),
    "397434": (FIRST, {"cheer": [(0.5, 18)]}),
    "494359": (FIRST, {"cheer": [ALL]}),
    "etw_fondo": (SECOND, {"murmur": [ALL]}),
    "etw_boou": (FIRST, {"cheer": [(0.2, 3)]}),
    "gpf_crowd02": (FIRST, {"cheer": [ALL]}),
    "tux_crowdboo": (SECOND, {"cheer": [(0, 6)]}),
    **{f"etw_crowd{number:02}": (FIRST, {"chant": [ALL]}) for number in (1, 7, 14, 16)},
    "494356": (SECOND, {"murmur": [(5, 13)], "cheer": [(0.6, 3.5), (13.6, 16)]}),
    "494362": (FIRST, {"murmur": [(0, 3), (5, 9)]}),
    "196464": (SECOND, {"cheer": [(0.4, 2.4)]}),
    "etw_crowd": (FIRST, {"cheer": [(0.4, 2.7)]}),
    **{f"etw_crowd{number:02}": (SECOND, {"chant": [ALL]}) for number in (3, 4, 6, 8, 17)},
    "494352": (TEST, {"murmur": [(0, 5.3), (11.8, 14.4)], "cheer": [(5.8, 11.2)]}),
    "494357": (TEST, {"murmur": [(3, 7.3), (18.8, 21)]}),
    "gpf_crowd01": (TEST, {"murmur": [ALL]}),
    "etw_crowd12": (TEST, {"cheer": [ALL]}),
    "tux_crowdcheer": (TEST, {"cheer": [(0.3, 5.5)]}),
    **{f"etw_crowd{number:02}": (TEST, {"chant": [ALL]}) for number in (2, 5, 9, 13)},
    **{name: (FIRST, {"whistle": [ALL]}) for name in ("218318", "tux_refwhistleend", "tux_refwhistlelong")},
    "gpf_whistle2": (SECOND, {"whistle": [ALL]}),
    "gpf_whistle3": (TEST, {"whistle": [ALL]}),
}
# Speakers are dealt out in the order of their names, so each part has women and men in equal numbers.
SPEAKER_PARTS = (FIRST, TEST, SECOND, FIRST, SECOND, TEST, FIRST, SECOND, FIRST, TEST)


@dataclass(frozen=True)
class Sources:
    murmur: list[np.ndarray]
    chant: list[np.ndarray]
    cheer: list[np.ndarray]
    whistle: list[np.ndarray]
    speech: list[np.ndarray]


def load_sources(folder: Path, parts: set[str]) -> Sources:
    found = Sources([], [], [], [], [])
    crowds = {path.stem.split("__")[0]: path for path in folder.glob("crowd/*")}
    speakers = sorted(folder.glob("speech/[FM]_*"))
    if missing := sorted(CROWDS.keys() - crowds.keys()):
        raise InputError(f"{folder} is not the open sound set: crowd/ has no recording {missing[0]}")
    if len(speakers) < len(SPEAKER_PARTS):
        raise InputError(f"{folder} is not the open sound set: speech/ needs {len(SPEAKER_PARTS)} files F_* or M_*")
    for name, (part, kinds) in CROWDS.items():
        if part in parts:
            samples = read_samples(crowds[name])
            for kind, spans in kinds.items():
                cuts = [samples[round(start * RATE) : round(min(end * RATE, len(samples)))] for start, end in spans]
                getattr(found, kind).extend(map(at_unit_level, cuts))
    for number, path in enumerate(speakers):
        if SPEAKER_PARTS[number % len(SPEAKER_PARTS)] in parts:
            found.speech.append(at_unit_level(read_samples(path)))
    return found


def read_samples(path: Path) -> np.ndarray:
    """The file's whole seconds."""
    blocks = list(read_blocks(required_track(path), 0, math.inf))
    if not blocks:
        raise InputError(f"{path} holds no whole second of sound")
    return np.concatenate([block.samples[MARGIN * RATE : -MARGIN * RATE] for block in blocks])
