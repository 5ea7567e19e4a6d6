"""Short digests of inputs, by content, so that moving or copying a file changes nothing."""

import hashlib
import json
import re
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import Any

from ..match.locations import AnyPath
from ..s3 import CONNECTIONS

# A larger file is sampled evenly: reading all of a match would take as long as much of the run.
BLOCK, BLOCKS = 1 << 16, 1024
# The part that tells an offset of 0 from none. Results of 0.1.0 lack it, so `--overwrite` alone makes them anew.
LEFT_OUT = "offsets left out"


def digest(value: Any) -> str:
    return hashlib.sha256(json.dumps(value, sort_keys=True).encode()).hexdigest()[:16]


def is_digest(name: str) -> bool:
    """Whether a folder's name is one or two digests, and so is ours to remove."""
    return bool(re.fullmatch(r"[0-9a-f]{16}(-[0-9a-f]{16})?", name))


def file_digest(path: AnyPath, whole: bool = True) -> str:
    if isinstance(path, Path) and path.is_dir():
        return digest(
            [file_digest(each) for each in sorted(path.rglob("*")) if each.is_file() and each.suffix != ".md"]
        )
    size = path.stat().st_size
    if whole or size <= BLOCK * BLOCKS:
        with path.open("rb") as file:
            return hashlib.file_digest(file, "sha256").hexdigest()[:16]  # type: ignore[arg-type]
    sampled = hashlib.sha256(str(size).encode())
    for block in _blocks(path, [(size - BLOCK) * block // (BLOCKS - 1) for block in range(BLOCKS)]):
        sampled.update(block)
    return sampled.hexdigest()[:16]


def _blocks(path: AnyPath, starts: list[int]) -> Iterator[bytes]:
    if isinstance(path, Path):
        with path.open("rb") as file:
            for start in starts:
                file.seek(start)
                yield file.read(BLOCK)
    else:
        with ThreadPoolExecutor(CONNECTIONS) as pool:
            yield from pool.map(lambda start: path.read_bytes(Range=f"bytes={start}-{start + BLOCK - 1}"), starts)
