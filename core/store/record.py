"""Reading `run.json`, and checking the tables against it."""

from typing import Any

import pyarrow as pa

from ..errors import InputError
from .folder import Folder
from .layout import FORMAT, RECORD, TABLE_FILE, TABLES

SHAPE = {"status": str, "published": bool, "generation": str, "fingerprint": dict}


def read_record(folder: Folder) -> dict[str, Any] | None:
    record = folder.read_json(RECORD) if folder.has(RECORD) else None
    if not (isinstance(record, dict) and isinstance(record.get("format"), int)):
        return None
    if record["format"] > FORMAT:
        raise InputError(f"{folder} has format {record['format']}, written by a newer Touchline; upgrade")
    return record if all(isinstance(record.get(key), kind) for key, kind in SHAPE.items()) else None


def is_whole(folder: Folder, record: dict[str, Any]) -> bool:
    """Whether the public tables are the ones that this record describes."""
    return record["published"] and all(_generation(folder / name) == record["generation"] for name in TABLES)


def _generation(table: Folder) -> str | None:
    try:
        with table.open_table(TABLE_FILE) as file:
            return (file.schema_arrow.metadata or {}).get(b"generation", b"").decode()
    except ConnectionError:  # An outage says nothing of the table.
        raise
    except (OSError, pa.ArrowInvalid):
        return None
