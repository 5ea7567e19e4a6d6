"""Millions of lines of text, put together a column at a time."""

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc


def digits(values: np.ndarray, decimals: int = 0) -> pa.Array:
    # Adding 0 turns -0 into 0.
    return pa.array(values.astype(float).round(decimals) + 0 if decimals else values).cast(pa.string())


def joined(*parts: pa.Array | str) -> pa.Array:
    """Row by row. A null adds nothing."""
    return pc.binary_join_element_wise(*parts, "", null_handling="replace")


def listed(cells: pa.Array, rows: np.ndarray, count: int, separator: str) -> pa.Array:
    """For each of `count` rows, the cells that `rows` puts in it. `rows` rises."""
    offsets = np.searchsorted(rows, np.arange(count + 1)).astype(np.int32)
    return pc.binary_join(pa.ListArray.from_arrays(offsets, cells), separator)


def as_lines(rows: pa.Array) -> pa.Buffer:
    return listed(joined(rows, "\n"), np.zeros(len(rows)), 1, "")[0].as_buffer()
