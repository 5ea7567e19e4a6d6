"""Tables of numbers in CSV, as spreadsheets and people save them."""

import csv
import re
from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import Any

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.csv

from ..errors import InputError
from .locations import AnyPath

DELIMITERS = ",;\t|"
BLANK_ROW = re.compile(rf"(?<=[\r\n])[ {DELIMITERS}]+(?![^\r\n])".encode())
HEADER_WITHIN_BYTES = 16_384
NUMBER = r"^[+-]?(\d+\.?\d*|\.\d+)([eE][+-]?\d{1,3})?$"
LARGEST_NUMBER = 1e12
UNITS = {
    **dict.fromkeys(("u", "v", "left", "top", "width", "height"), "px"),
    **dict.fromkeys(("x", "y"), "m"),
    **dict.fromkeys(("start", "end"), "s"),
    "frame": "frames",
}
WITH_UNIT = re.compile(r"\b(\w+)\s*[(\[](\w+)[)\]]")


def read_numbers(path: AnyPath, columns: Sequence[str], most_bytes: int = 2 << 30) -> np.ndarray:
    """The named columns, in that order, as one row of floats for each row that is not blank."""
    return numbers_in(path, read_text(path, columns, most_bytes))


def numbers_in(path: AnyPath, cells: pa.Table) -> np.ndarray:
    decimal_comma = _uses_decimal_comma(path, cells)
    numbers = np.empty((cells.num_rows, cells.num_columns))
    for index, name in enumerate(cells.column_names):
        text = pc.replace_substring(cells[name], "\N{MINUS SIGN}", "-")
        if decimal_comma:
            text = pc.replace_substring(text, ",", ".")
        row = pc.index(pc.match_substring_regex(text, NUMBER), False).as_py()
        if row >= 0:
            value = cells[name][row].as_py()[:40]
            raise InputError(f"{path}, data row {row + 1}: {name} is {value!r}, not a plain number like 1234.5")
        numbers[:, index] = pc.cast(text, pa.float64()).to_numpy()
    check_rows(path, {"a number is too large": np.abs(numbers).max(axis=1) > LARGEST_NUMBER})
    return numbers


def check_rows(path: AnyPath, faults: dict[str, np.ndarray]) -> None:
    """`faults` gives, for each reason, which rows it holds for."""
    for reason, faulty in faults.items():
        if faulty.any():
            raise InputError(f"{path}, data row {faulty.argmax() + 1}: {reason}")


def write_numbers(path: Path, columns: Sequence[str], pieces: Iterable[np.ndarray]) -> None:
    with path.open("w") as file:
        file.write(",".join(columns) + "\n")
        for rows in pieces:
            np.savetxt(file, rows, "%.10g", ",")


def read_text(path: AnyPath, columns: Sequence[str], most_bytes: int = 2 << 30) -> pa.Table:
    """The named columns as trimmed text, without the blank rows."""
    line, delimiter, names = find_header(path, columns)
    if path.stat().st_size > most_bytes:
        raise InputError(f"{path} is larger than the limit of {most_bytes >> 20} MB for such a table")
    keys = [name if name in columns else str(index) for index, name in enumerate(names)]
    parse = partial(
        pyarrow.csv.read_csv,
        read_options=pyarrow.csv.ReadOptions(skip_rows=line + 1, column_names=keys),
        parse_options=pyarrow.csv.ParseOptions(delimiter=delimiter),
        convert_options=pyarrow.csv.ConvertOptions(
            include_columns=columns, column_types=dict.fromkeys(columns, pa.string())
        ),
    )
    try:
        table = _parsed(path, parse)
    except pa.ArrowInvalid as error:
        if "Empty CSV file" not in str(error):
            raise InputError(f"{path}: {' '.join(str(error).split())[:200]}") from error
        table = pa.table(dict.fromkeys(columns, pa.array([], pa.string())))
    cells = pa.table({name: pc.utf8_trim_whitespace(table[name]) for name in columns})
    return cells.filter(pc.not_equal(pc.binary_join_element_wise(*cells.columns, ""), ""))


def find_header(path: AnyPath, columns: Sequence[str]) -> tuple[int, str, list[str]]:
    """The first line that names all the columns: its index, its delimiter and its names in lower case."""
    try:
        with path.open(encoding="utf-8-sig", errors="replace") as file:
            lines = file.read(HEADER_WITHIN_BYTES).split("\n")
    except OSError as error:
        raise InputError(f"{path}: {error.strerror}") from error
    missing = list(columns)
    for index, line in enumerate(lines):
        for delimiter in DELIMITERS:
            cells = next(csv.reader([line], delimiter=delimiter, skipinitialspace=True))
            names = list(map(_column_name, cells))
            missing = min(missing, [name for name in columns if name not in names], key=len)
            if missing:
                continue
            if repeated := [name for name in columns if names.count(name) > 1]:
                raise InputError(f"{path} has two columns named {repeated[0]}")
            return index, delimiter, names
    for name, unit in WITH_UNIT.findall("\n".join(lines).lower()):
        if name in missing and UNITS.get(name, unit) != unit:
            raise InputError(f"{path}: the column {name} must be in {UNITS[name]}, not in {unit[:40]}")
    raise InputError(
        f"{path} has no column {', '.join(missing)}; it must be UTF-8 CSV with the header {','.join(columns)}"
    )


def _parsed(path: AnyPath, parse: Callable[[Any], pa.Table]) -> pa.Table:
    """Arrow refuses a blank row of the wrong width. Emptying those takes longer than parsing, so comes second."""
    with suppress(pa.ArrowInvalid):
        return parse(path if isinstance(path, Path) else pa.BufferReader(path.read_bytes()))
    return parse(pa.BufferReader(BLANK_ROW.sub(b"", path.read_bytes())))


def _column_name(cell: str) -> str:
    """From `Shot class`, or `X (m)`. With any unit but its own, it is another column."""
    name = WITH_UNIT.sub(lambda found: found[1] if UNITS.get(found[1]) == found[2] else found[0], cell.lower())
    return re.sub(r"[\s-]+", "_", name.strip())


def _uses_decimal_comma(path: AnyPath, cells: pa.Table) -> bool:
    text = pa.chunked_array([chunk for column in cells.columns for chunk in column.chunks], pa.string())
    with_comma = text.filter(pc.match_substring(text, ","))
    if not len(with_comma):
        return False
    could_be_thousands = pc.all(pc.match_substring_regex(with_comma, r"^-?[1-9]\d{0,2},\d{3}$")).as_py()
    if could_be_thousands or pc.any(pc.match_substring(text, ".")).as_py():
        raise InputError(
            f"{path}: {with_comma[0].as_py()[:40]!r} is ambiguous; use one decimal mark and no thousands separator"
        )
    return True
