"""Short digests of inputs, by content, so that moving or copying a file changes nothing."""

import hashlib
import json
import re
from pathlib import Path
from typing import Any

# A larger file is sampled evenly: reading all of a match would take as long as much of the run.
BLOCK, BLOCKS = 1 << 16, 1024


def digest(value: Any) -> str:
    return hashlib.sha256(json.dumps(value, sort_keys=True).encode()).hexdigest()[:16]


def is_digest(name: str) -> bool:
    """Whether a folder's name is one or two digests, and so is ours to remove."""
    return bool(re.fullmatch(r"[0-9a-f]{16}(-[0-9a-f]{16})?", name))


def file_digest(path: Path, whole: bool = True) -> str:
    if path.is_dir():
        return digest(
            [file_digest(each) for each in sorted(path.rglob("*")) if each.is_file() and each.suffix != ".md"]
        )
    size = path.stat().st_size
    with path.open("rb") as file:
        if whole or size <= BLOCK * BLOCKS:
            return hashlib.file_digest(file, "sha256").hexdigest()[:16]
        sampled = hashlib.sha256(str(size).encode())
        for block in range(BLOCKS):
            file.seek((size - BLOCK) * block // (BLOCKS - 1))
            sampled.update(file.read(BLOCK))
    return sampled.hexdigest()[:16]
