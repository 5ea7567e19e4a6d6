"""A live match takes a finished result's place at once, since overlays and orders must find it."""

import math
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import Any

from ...core.errors import RunError
from ...core.store.folder import Folder
from ...core.store.layout import RECORD, WORK
from ...core.store.leases import Confirm
from ...core.store.record import is_whole, read_record
from .ledger import PROGRESS

REPLACED = "replaced.json"
LONGEST_PAUSE = 2 * 3600.0


@contextmanager
def replacing(result: Folder, confirm: Confirm) -> Iterator[None]:
    """Its tables stay until the new match publishes, so it is put back if that ends with nothing received."""
    private = result / WORK
    if (finished := read_record(result)) and is_whole(result, finished):
        private.write_json(REPLACED, finished)
    try:
        yield
    except BaseException:
        with suppress(OSError, RunError):
            confirm()
            if _must_give_way(result, read_record(result) or {}):
                private.move(REPLACED, result, RECORD)
        raise
    private.remove(REPLACED)


def is_abandoned(result: Folder, record: dict[str, Any]) -> bool:
    """Whether an unfinished match was cut off so long ago that the feeds now show another."""
    progress = (result / WORK / record["generation"]).read_json(PROGRESS)
    return bool(progress) and time.time() - record.get("epoch", math.inf) - progress["time"] > LONGEST_PAUSE


def check_worth_publishing(result: Folder, record: dict[str, Any]) -> None:
    if _must_give_way(result, record):
        raise RunError(f"no feed sent anything, so the result that was in {result} is kept")


def _must_give_way(result: Folder, record: dict[str, Any]) -> bool:
    replaced = None if record.get("live", {}).get("received") else (result / WORK).read_json(REPLACED)
    return replaced is not None and is_whole(result, replaced)
