"""The grammar of broadcasts, counted from a table of their shots in the form of SoccerNet-v2's camera labels."""

from pathlib import Path

import numpy as np
import pyarrow as pa
import pyarrow.parquet

from ...core.errors import InputError
from ...core.replay.fitted import Grammar
from ...core.replay.grammar import FRAMINGS, TRANSITIONS

COLUMNS = ["match", "half", "start", "end", "camera", "replay", "closing_transition"]
WIDE_CAMERAS = ("Main", "Spider", "Goal line")
AWAY_CAMERAS = ("Public", "Close-up side staff", "Other")
TRANSITION_OF = {"abrupt": "cut", "smooth": "dissolve", "logo": "logo"}
STATES = 2 * len(FRAMINGS)


def fit_grammar(path: Path) -> Grammar:
    shots = _read(path)
    framings = [
        0 if name.startswith(WIDE_CAMERAS) else 2 if name in AWAY_CAMERAS else 1 for name in map(str, shots["camera"])
    ]
    states = np.array(framings, int) + len(FRAMINGS) * (shots["replay"] == "replay")
    if np.bincount(states, minlength=STATES).min() < 2:
        raise InputError(f"{path} must hold live and replayed shots from main cameras, close-ups and the crowd")
    closings = np.array([TRANSITIONS.index(TRANSITION_OF.get(name, "cut")) for name in shots["closing_transition"]])
    follows = (shots["match"][1:] == shots["match"][:-1]) & (shots["half"][1:] == shots["half"][:-1])
    counts = np.ones((STATES, len(TRANSITIONS), STATES))
    np.add.at(counts, (states[:-1][follows], closings[:-1][follows], states[1:][follows]), 1)
    lengths = np.log(np.maximum(shots["end"] - shots["start"], 0.5))
    spreads = [(lengths[states == state].mean(), max(lengths[states == state].std(), 0.1)) for state in range(STATES)]
    return Grammar(
        counts / counts.sum(axis=(1, 2), keepdims=True), np.bincount(states) / len(states), np.array(spreads)
    )


def _read(path: Path) -> dict[str, np.ndarray]:
    try:
        table = pyarrow.parquet.read_table(path, columns=COLUMNS)
    except (OSError, pa.ArrowException) as error:
        raise InputError(f"{path} must be a Parquet table with the columns {', '.join(COLUMNS)}") from error
    table = table.sort_by([(name, "ascending") for name in COLUMNS[:3]])
    return {name: table[name].to_numpy() for name in COLUMNS}
