"""The one writer of a result: taking the folder, and switching it to a new generation."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from filelock import FileLock, Timeout

from ..errors import InputError
from .fingerprint import is_digest
from .folder import Folder
from .layout import FUSED, LOCK, OBSERVATIONS, RECORD, TABLE_FILE, TABLES, WORK
from .result import is_whole, read_record
from .work import Work


def is_done(result: Folder, fingerprint: dict[str, str], overwrite: bool) -> bool:
    """Whether the folder already holds this very result. Raises if it holds something that must stay."""
    record = read_record(result)
    for name in TABLES:
        if strangers := set((result / name).names()) - ({TABLE_FILE} if record else set()):
            raise InputError(f"{result.path(name)} holds {min(strangers)}, which Touchline did not write; move it away")
    if record is None:
        if result.has(RECORD) or (set(result.names()) - {WORK} and not overwrite):
            raise InputError(f"{result.root} is not empty and is not a Touchline result; choose a new or empty folder")
        return False
    before = record["fingerprint"]
    changed = [part for part in fingerprint | before if fingerprint.get(part) != before.get(part)]
    if changed and not overwrite:
        raise InputError(
            f"{result.root} holds another result (changed: {', '.join(changed)}); give --overwrite to replace it"
        )
    return not changed and is_whole(result, record)


@contextmanager
def lease(path: Path) -> Iterator[None]:
    """Keep other runs out. The system ends the lease with its holder, so it survives `kill -9`."""
    try:
        (path / WORK).mkdir(parents=True, exist_ok=True)
        held = FileLock(path / WORK / LOCK).acquire(blocking=False)
    except Timeout:
        raise InputError(f"another run is writing {path}") from None
    except OSError as error:
        raise InputError(f"cannot write to {path}: {error.strerror}") from error
    with held:
        yield


def announce(work: Work, record: dict[str, Any]) -> None:
    """Record a run that has no tables yet. An earlier finished result stays in view until they exist."""
    work.folder.write_json(RECORD, record)
    earlier = read_record(work.result)
    if not (earlier and is_whole(work.result, earlier)):
        work.result.write_json(RECORD, record)


def relocate(result: Folder, folder: Path, match: dict[str, Any], feed_names: list[str]) -> None:
    """Tell a finished result where its inputs are now. The fingerprint knows them by content, so they may move."""
    record = read_record(result) or {}
    if record["broadcast"]:
        for file, name in zip(record["broadcast"]["files"], feed_names, strict=True):
            file["name"] = name
    result.write_json(RECORD, record | {"folder": str(folder), "match": match})


def publish(work: Work, record: dict[str, Any]) -> None:
    """Put the staged tables in place, switch `run.json` last, and drop the work that is no longer of use."""
    work.folder.write_json(RECORD, record)
    for name in TABLES:
        work.folder.move(f"{name}.parquet", work.result / name, TABLE_FILE)
    work.folder.move(RECORD, work.result, RECORD)
    work.folder.remove(FUSED)
    private = work.result / WORK
    for name in set(filter(is_digest, private.names())) - {work.generation}:
        private.remove(name)
    for name in set(filter(is_digest, (private / OBSERVATIONS).names())) - set(work.observation_keys):
        (private / OBSERVATIONS).remove(name)
