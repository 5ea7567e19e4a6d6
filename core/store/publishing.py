"""Writing a result: judging what the folder holds, and switching it to a new generation."""

from typing import Any

from ..errors import InputError, RunError
from .fingerprint import LEFT_OUT, is_digest
from .folder import Folder
from .layout import FUSED, OBSERVATIONS, RECORD, TABLE_FILE, TABLES, WORK
from .record import is_whole, read_record
from .work import Work


def is_done(result: Folder, fingerprint: dict[str, str], overwrite: bool) -> bool:
    """Whether the folder already holds this very result. Raises if it holds something that must stay."""
    record = read_record(result)
    for name in TABLES:
        if strangers := set((result / name).names()) - ({TABLE_FILE} if record else set()):
            raise InputError(f"{result / name} holds {min(strangers)}, which Touchline did not write; move it away")
    if record is None:
        if result.has(RECORD) or (set(result.names()) - {WORK} and not overwrite):
            raise InputError(f"{result} is not empty and is not a Touchline result; choose a new or empty folder")
        return False
    before = {LEFT_OUT: None if overwrite else fingerprint.get(LEFT_OUT)} | record["fingerprint"]
    changed = [part for part in fingerprint | before if fingerprint.get(part) != before.get(part)]
    if changed and not overwrite:
        raise InputError(
            f"{result} holds another result (changed: {', '.join(changed)}); give --overwrite to replace it"
        )
    return not changed and is_whole(result, record)


def announce(work: Work, record: dict[str, Any]) -> None:
    """Record a run that has no tables yet. An earlier finished result stays in view until they exist."""
    work.folder.write_json(RECORD, record)
    earlier = read_record(work.result)
    if not (earlier and is_whole(work.result, earlier)):
        work.result.write_json(RECORD, record)


def relocate(result: Folder, folder: str, match: dict[str, Any], feed_names: list[str]) -> None:
    """Tell a finished result where its inputs are now. The fingerprint knows them by content, so they may move."""
    record = read_record(result) or {}
    if record["broadcast"]:
        for file, name in zip(record["broadcast"]["files"], feed_names, strict=True):
            file["name"] = name
    result.write_json(RECORD, record | {"folder": folder, "match": match})


def check_no_worse(result: Folder, record: dict[str, Any]) -> None:
    earlier = read_record(result)
    if record["status"] != "complete" and earlier and earlier["status"] == "complete" and is_whole(result, earlier):
        raise RunError(f"the earlier result is kept, since the new one is incomplete: {'; '.join(record['warnings'])}")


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
