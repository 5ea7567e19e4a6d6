"""A small model's numbers as one archive of plain arrays, with no pickle."""

import zlib
from pathlib import Path
from tokenize import TokenError
from typing import Any
from zipfile import BadZipFile

import numpy as np

# What reading a damaged archive may raise, or building a model from arrays that are not its own.
DAMAGE = (OSError, EOFError, ValueError, TypeError, LookupError, RuntimeError, TokenError, BadZipFile, zlib.error)


def write_arrays(path: Path, arrays: dict[str, Any]) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    numbers: dict[str, Any] = {name: np.asarray(values, np.float32) for name, values in arrays.items()}
    np.savez_compressed(path, **numbers)


def read_arrays(path: Path) -> dict[str, np.ndarray]:
    with path.open("rb") as file, np.load(file, allow_pickle=False) as archive:
        return {name: archive[name].astype(np.float32) for name in archive.files}
