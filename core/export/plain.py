"""Any table as CSV, with people's names and the way that they attack."""

from collections.abc import Iterator

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from pyarrow.csv import WriteOptions, write_csv

from ..analysis.directions import side_names
from ..errors import InputError
from ..match.timeline import period_at
from ..store import Result
from ..store.marks import NO_TEAM, TEAMS
from ..store.pieces import spans_of

USERS_TEXT = ("name", "camera")


def csv(result: Result, table: str) -> Iterator[pa.Buffer]:
    for index, rows in enumerate(_pieces(result, table)):
        sink = pa.BufferOutputStream()
        write_csv(_for_sheets(rows), sink, WriteOptions(include_header=not index))
        yield sink.getvalue()


def _pieces(result: Result, table: str) -> Iterator[pa.Table]:
    if table in ("tracks", "boxes"):
        for span in spans_of(result.extent().span):
            yield _described(result, result.tracks(*span) if table == "tracks" else result.boxes(None, *span), "time")
    elif table == "events":
        yield _described(result, result.events(), "start")
    elif table in ("people", "teams"):
        yield from (getattr(result.stats(by_period=each), table) for each in (False, True))
    elif table in ("possession", "sound", "shots"):
        yield getattr(result, table)()
    else:
        raise InputError(f"there is no table {table!r}")


def _described(result: Result, rows: pa.Table, time: str) -> pa.Table:
    if "period" not in rows.column_names:
        periods = period_at(result.match, rows[time].to_numpy())
        rows = rows.append_column("period", pa.array(periods, mask=periods == 0))
    period, team = rows["period"].fill_null(0).to_numpy(), pc.index_in(rows["team"], pa.array(TEAMS)).to_numpy()
    analysis, names = result.analysis(), result.names
    unknown = (period == 0) | (team == NO_TEAM) | (not analysis.digest.lean.any())
    attacks = pa.array(side_names(np.array([-1, 1]))).take(
        pa.array(analysis.directions[period, team].clip(0), mask=unknown)
    )
    named = pa.array(names.values(), pa.string()).take(pc.index_in(rows["id"], pa.array(names, pa.int64())))
    return rows.append_column("name", named).append_column("attacks", attacks)


def _for_sheets(rows: pa.Table) -> pa.Table:
    """Numbers without false digits, and text that a spreadsheet will not take for a formula."""

    def column(name: str, values: pa.ChunkedArray) -> pa.ChunkedArray:
        if name in USERS_TEXT:
            return pc.replace_substring_regex(values, r"^([=+\-@\t\r])", r"'\1")
        if pa.types.is_floating(values.type):
            return pa.array(
                values.to_numpy().astype(float).round(3 if values.type == pa.float32() else 6), from_pandas=True
            )
        return values

    return pa.table({name: column(name, rows[name]) for name in rows.column_names})
