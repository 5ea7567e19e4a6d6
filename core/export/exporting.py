"""`touchline export`: which writer a format takes, and files that appear whole or not at all."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import ExitStack
from dataclasses import dataclass
from os import PathLike, fspath, sep
from pathlib import Path

import pyarrow as pa

from ..broadcast.clips import clips_of
from ..errors import InputError
from ..match.locations import local_path
from ..media.writer import draft_of
from ..store import Result
from .cdf import cdf
from .edl import edl
from .epts import epts
from .mot import mot
from .plain import csv
from .report import report
from .sportscode import sportscode
from .vtt import vtt

LISTS = {"edl": edl, "sportscode": sportscode, "vtt": vtt}
FOLDERS = {"epts": epts, "cdf": cdf}
Content = Iterable[bytes | pa.Buffer]


@dataclass(frozen=True)
class Choice:
    table: str = "tracks"  # For `csv`.
    camera: str | None = None  # For `mot`.
    kinds: Sequence[str] = ("highlight",)  # For the lists of clips,
    top: int | None = None  # as is this.


def export(
    result: Result,
    format: str,
    out: str | PathLike[str],
    choice: Choice | None = None,
    check: Callable[[list[Path]], None] = lambda paths: None,
) -> list[Path]:
    """Write the format's files, and give their paths. `check` may refuse them before any is written."""
    path, choice = local_path(out), choice or Choice()
    if format == "csv" and (path.is_dir() or fspath(out).endswith(("/", sep))):
        path /= f"{choice.table}.csv"
    files = _files(result, format, path, choice)
    check(list(files))
    with ExitStack() as drafts:
        for path, content in files.items():
            with drafts.enter_context(draft_of(path)).open("wb") as file:
                file.writelines(content)
    return list(files)


def _files(result: Result, format: str, out: Path, choice: Choice) -> dict[Path, Content]:
    if format in LISTS:
        clips = clips_of(result, choice.kinds, choice.top, needs_files=format == "edl")
        return {out: [LISTS[format](result.match.name, clips).encode()]}
    if not result.is_published:
        raise InputError("this result has not finished, so there is nothing to export yet")
    if format in FOLDERS:
        return {out / name: content for name, content in FOLDERS[format](result).items()}
    if format == "mot":
        return {path: mot(result, camera) for path, camera in _sequences(result, out, choice.camera)}
    if format == "csv":
        return {out: csv(result, choice.table)}
    if format == "html":
        return {out: [report(result).encode()]}
    raise InputError(f"there is no format {format!r}")


def _sequences(result: Result, out: Path, camera: str | None) -> Iterator[tuple[Path, str]]:
    """One file, or a folder with one for each camera."""
    if out.suffix.lower() == ".txt":
        return iter([(out, result.camera(camera).name)])
    cameras = result.match.cameras if camera is None and result.match.cameras else [result.camera(camera)]
    return ((out / f"{each.name}.txt", each.name) for each in cameras)
