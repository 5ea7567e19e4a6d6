"""Rows as NumPy structured arrays, which stages compute on, and as Arrow, in which they travel."""

import math
from collections.abc import Iterable, Iterator
from typing import Any

import numpy as np
import pyarrow as pa


def records(dtype: np.dtype, like: np.ndarray | None = None, **columns: Any) -> np.ndarray:
    """New rows with the given columns, then those shared with `like`, and zero in the rest."""
    rows = np.zeros(len(next(iter(columns.values())) if like is None else like), dtype)
    if like is not None:
        for name in set(dtype.names or ()) & set(like.dtype.names or ()):
            rows[name] = like[name]
    for name, values in columns.items():
        rows[name] = values
    return rows


def extended(dtype: np.dtype, *fields: tuple) -> np.dtype:
    return np.dtype([(name, dtype[name]) for name in dtype.names or ()] + list(fields), align=True)


def joined(parts: Iterable[np.ndarray], dtype: np.dtype) -> np.ndarray:
    """The rows of all parts, which have this type.

    NumPy concatenates and indexes records a field at a time. This, `take` and `compress` are twenty times as fast.
    """
    content = bytearray()
    for part in parts:
        content += part.tobytes()
    return np.frombuffer(content, dtype)


def groups(keys: np.ndarray) -> Iterator[tuple[Any, np.ndarray]]:
    """Each distinct key in rising order, with the indices of its rows in their own order."""
    order = np.argsort(keys, kind="stable")
    distinct, starts = np.unique(keys[order], return_index=True)
    return zip(distinct.tolist(), np.split(order, starts[1:]), strict=False)


def totals(keys: np.ndarray, values: np.ndarray, count: int = 0) -> np.ndarray:
    """The sum of the rows of `values` under each key from 0, for `count` keys at least."""
    count = max(count, keys.max(initial=-1) + 1)
    columns = values.reshape(len(values), math.prod(values.shape[1:])).T
    sums = np.stack([np.bincount(keys, column, count) for column in columns], -1, dtype=float)
    return sums.reshape(count, *values.shape[1:])


def means(keys: np.ndarray, values: np.ndarray, weights: np.ndarray, count: int = 0) -> np.ndarray:
    """As `totals`, weighted and averaged. A key with no weight gets zero."""
    weights = weights.reshape(-1, *[1] * (values.ndim - 1))
    return totals(keys, values * weights, count) / np.maximum(totals(keys, weights, count), 1e-12)


def extremes(keys: np.ndarray, values: np.ndarray, count: int = 0) -> tuple[np.ndarray, np.ndarray]:
    """The least and the greatest of the rows under each key from 0."""
    least = np.full((max(count, keys.max(initial=-1) + 1), *values.shape[1:]), np.inf)
    greatest = -least
    np.fmin.at(least, keys, values)
    np.fmax.at(greatest, keys, values)
    return least, greatest


def ranges(firsts: np.ndarray, stops: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Every index from each first up to its stop, after the number of the range that it belongs to."""
    counts = stops - firsts
    owners = np.repeat(np.arange(len(counts)), counts)
    return owners, np.arange(len(owners)) + (stops - np.cumsum(counts))[owners]


def runs(flags: np.ndarray) -> np.ndarray:
    """The first index of each run of true flags, and the index after its last."""
    return np.flatnonzero(np.diff(flags, prepend=False, append=False)).reshape(-1, 2)


def to_arrow(rows: np.ndarray) -> pa.Table:
    columns = {}
    for name in rows.dtype.names or ():
        flat, shape = pa.array(rows[name].ravel()), rows.dtype[name].shape
        columns[name] = pa.FixedSizeListArray.from_arrays(flat, int(np.prod(shape))) if shape else flat
    return pa.table(columns)


def from_arrow(table: pa.Table, dtype: np.dtype) -> np.ndarray:
    rows = np.zeros(table.num_rows, dtype)
    for name in dtype.names or ():
        column = table[name].combine_chunks()
        flat = column.flatten() if dtype[name].shape else column
        rows[name] = flat.to_numpy(zero_copy_only=False).reshape(rows[name].shape)
    return rows
