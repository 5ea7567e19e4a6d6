"""The stored corrections. Each is a file whose effect on a run never changes, so writers need no lock."""

import re
import time
import uuid
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from typing import TYPE_CHECKING

from pydantic import ValidationError

from ..errors import InputError
from .edits import Correction

if TYPE_CHECKING:
    from ..store.folder import Folder

FOLDER = "corrections"
KEY = r"[0-9]{16}-[0-9a-f]{8}"  # Microseconds since 1970 first, so that names sort in the order made.
MOST = 2000
LARGEST_FILE = 1 << 14

Ledger = dict[str, Correction | None]  # In order, by key. None for a damaged file.


def read_ledger(result: "Folder", known: Ledger) -> Ledger:
    """Those already `known` are not read again."""
    folder = result / FOLDER
    named = ((re.fullmatch(rf"({KEY})\.json", each.base_name), each) for each in folder.entries())
    sizes = {name[1]: entry.size for name, entry in named if name and entry.is_file}

    def read(key: str) -> Correction | None:
        with suppress(ValidationError):
            if sizes[key] <= LARGEST_FILE:
                return Correction.model_validate(folder.read_json(f"{key}.json"))
        return None

    new = [key for key in sizes if key not in known]
    with ThreadPoolExecutor(16) as pool:
        entries = known | dict(zip(new, pool.map(read, new), strict=True))
    return {key: entries[key] for key in sizes}


def next_key(ledger: Ledger) -> str:
    """After every other, even where another machine's clock runs ahead."""
    if len(ledger) >= MOST:
        raise InputError(f"this result has {MOST} corrections, which is the limit; undo some")
    latest = int(max(ledger, default="0").partition("-")[0])
    return f"{max(time.time_ns() // 1000, latest + 1):016d}-{uuid.uuid4().hex[:8]}"


def write_correction(result: "Folder", key: str, correction: Correction) -> None:
    stored = correction.model_dump(mode="json", exclude_unset=True)
    stored["edit"]["kind"] = correction.edit.kind
    (result / FOLDER).write_json(f"{key}.json", stored)


def remove_correction(result: "Folder", key: str) -> None:
    (result / FOLDER).remove(f"{key}.json")
