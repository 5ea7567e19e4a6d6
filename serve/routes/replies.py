"""Replies as JSON or Arrow."""

import asyncio
from collections.abc import Callable
from typing import Any

import pyarrow as pa
from fastapi import Request, Response
from pydantic_core import to_json

ARROW = "application/vnd.apache.arrow.stream"
ARROW_TOO: dict[int | str, dict[str, Any]] = {200: {"content": {ARROW: {}}}}


def json_text(value: Any) -> bytes:
    return to_json(value, inf_nan_mode="null")


def json_reply(value: Any) -> Response:
    """Skips FastAPI's check against the reply's model, which costs more than the reply. Tests make that check."""
    return Response(json_text(value), media_type="application/json")


def wants_arrow(request: Request) -> bool:
    return "application/vnd.apache.arrow" in request.headers.get("accept", "")


async def table_reply(request: Request, read: Callable[[], pa.Table]) -> Response:
    """A list of rows in JSON, or Arrow's stream format where `Accept` names it."""

    def reply() -> Response:
        table = read().replace_schema_metadata()
        if not wants_arrow(request):
            # In batches, since one call would hold the interpreter's lock while frames wait.
            rows = (json_text(batch.to_pylist())[1:-1] for batch in _rounded(table).to_batches(256) if len(batch))
            return Response(b"[" + b",".join(rows) + b"]", media_type="application/json", headers={"Vary": "Accept"})
        sink = pa.BufferOutputStream()
        with pa.ipc.new_stream(sink, table.schema) as writer:
            writer.write_table(table)
        return Response(sink.getvalue().to_pybytes(), media_type=ARROW, headers={"Vary": "Accept"})

    return await asyncio.to_thread(reply)


def _rounded(table: pa.Table) -> pa.Table:
    """A 32-bit float would print with digits that it does not have."""
    columns = [
        pa.array(each.to_numpy().astype(float).round(3)) if each.type == pa.float32() else each
        for each in table.columns
    ]
    return pa.table(columns, table.column_names)
