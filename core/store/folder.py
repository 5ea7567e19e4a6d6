"""Files under one root, on this machine or on S3. Each write appears whole or not at all."""

import io
import json
import os
import posixpath
import uuid
from collections.abc import Iterable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager, suppress
from dataclasses import dataclass, replace
from pathlib import Path
from tempfile import SpooledTemporaryFile
from typing import Any

import numpy as np
import pyarrow as pa
import pyarrow.parquet as pq
from pyarrow import fs

from ..match.locations import AnyPath, locate
from ..s3 import CONNECTIONS, S3Path

LOCAL = fs.LocalFileSystem()
HELD_IN_MEMORY = 16 << 20


@dataclass(frozen=True)
class Folder:
    root: str
    fence: str | None = None  # No path may lead outside this, by a link or otherwise.

    @staticmethod
    def local(path: Path) -> "Folder":
        return Folder(path.absolute().as_posix())

    @staticmethod
    def at(location: str | os.PathLike[str]) -> "Folder":
        """A folder on this machine, or an s3:// prefix."""
        path = locate(location)
        if isinstance(path, Path):
            return Folder.local(path)
        return S3Folder(str(path).removeprefix("s3://"), endpoint=path.endpoint)

    def __str__(self) -> str:
        return str(self.location)

    @property
    def location(self) -> AnyPath:
        return Path(self.root)

    @property
    def system(self) -> fs.FileSystem:
        return LOCAL

    @property
    def is_local(self) -> bool:
        return isinstance(self.location, Path)

    def fenced(self) -> "Folder":
        """The same folder for content that is not trusted: a path that leaves it raises `PermissionError`."""
        root = self._resolved(self.root)
        return replace(self, root=root, fence=root)

    def __truediv__(self, name: str) -> "Folder":
        return replace(self, root=self.path(name))

    def path(self, name: str) -> str:
        path = f"{self.root}/{name}"
        if self.fence and not Path(self._resolved(path)).is_relative_to(self.fence):
            raise PermissionError(f"{name} leads outside the store")
        return path

    def _resolved(self, path: str) -> str:
        return Path(os.path.realpath(path) if self.is_local else os.path.normpath(path)).as_posix()

    def has(self, name: str) -> bool:
        return self.system.get_file_info(self.path(name)).type != fs.FileType.NotFound

    def names(self) -> list[str]:
        return [entry.base_name for entry in self.entries()]

    def entries(self, after: str = "") -> list[fs.FileInfo]:
        """What the folder holds, by name, apart from hidden files, writes under way and names up to `after`."""
        listed = (entry for entry in self.listing(after) if _is_listed(entry) and entry.base_name > after)
        return sorted(listed, key=lambda entry: entry.base_name)

    def listing(self, after: str = "") -> Iterable[fs.FileInfo]:
        return self.system.get_file_info(fs.FileSelector(self.root, allow_not_found=True))

    def files(self) -> Iterable[str]:
        """The path of every file, however deep."""
        return (Path(folder, name).as_posix() for folder, _, names in os.walk(self.root) for name in names)

    @contextmanager
    def writing(self, name: str) -> Iterator[Any]:
        self.system.create_dir(self.root)
        draft = f".{name}.{uuid.uuid4().hex}"
        try:
            with self.system.open_output_stream(self.path(draft)) as stream:
                yield stream
            self.move(draft, self, name)
        finally:
            self.remove(draft)

    def move(self, name: str, target: "Folder", new_name: str) -> None:
        self.system.create_dir(target.root)
        self.system.move(self.path(name), target.path(new_name))

    def remove(self, name: str) -> None:
        is_folder = self.system.get_file_info(self.path(name)).type == fs.FileType.Directory
        with suppress(FileNotFoundError):
            (self.system.delete_dir if is_folder else self.system.delete_file)(self.path(name))

    def read_bytes(self, name: str) -> bytes:
        return (self / name).location.read_bytes()

    def write_bytes(self, name: str, content: bytes) -> None:
        with self.writing(name) as stream:
            stream.write(content)

    def write_json(self, name: str, value: Any) -> None:
        self.write_bytes(name, json.dumps(value, indent=2, ensure_ascii=False, allow_nan=False).encode())

    def read_json(self, name: str) -> Any:
        """None if the file is missing or is not JSON."""
        with suppress(FileNotFoundError, NotADirectoryError, ValueError, RecursionError):
            return json.loads(self.read_bytes(name))
        return None

    def write_records(self, name: str, rows: np.ndarray) -> None:
        with self.writing(name) as stream:
            np.lib.format.write_array(stream, rows, allow_pickle=False)

    def read_records(self, name: str) -> np.ndarray | None:
        """None if the file is missing, or was torn by a power cut."""
        with suppress(FileNotFoundError, ValueError):
            return np.lib.format.read_array(io.BytesIO(self.read_bytes(name)), allow_pickle=False)
        return None

    def write_table(self, name: str, table: pa.Table) -> None:
        with self.writing(name) as stream:
            pq.write_table(table, stream, compression="zstd", use_dictionary=False, write_statistics=False)

    def open_table(self, name: str) -> pq.ParquetFile:
        return pq.ParquetFile(self.path(name), filesystem=self.system)

    def read_table(self, name: str) -> pa.Table | None:
        """None if the file is missing, or was torn by a power cut."""
        with (
            suppress(FileNotFoundError, pa.ArrowInvalid),
            pq.ParquetFile(pa.BufferReader(self.read_bytes(name))) as file,
        ):
            return file.read(use_threads=False)
        return None


@dataclass(frozen=True)
class S3Folder(Folder):
    endpoint: str | None = None

    @property
    def location(self) -> S3Path:
        return self._at(self.root)

    @property
    def system(self) -> fs.FileSystem:
        return self.location.arrow_system

    def has(self, name: str) -> bool:
        return self._at(self.path(name)).exists()

    def listing(self, after: str = "") -> Iterable[fs.FileInfo]:
        return self.location.listing(after=after)

    def files(self) -> Iterable[str]:
        return (entry.path for entry in self.location.listing(recursive=True))

    @contextmanager
    def writing(self, name: str) -> Iterator[Any]:
        with SpooledTemporaryFile(HELD_IN_MEMORY) as file:
            yield file
            self._at(self.path(name)).upload(file)

    def move(self, name: str, target: Folder, new_name: str) -> None:
        source = self._at(self.path(name))
        self._at(target.path(new_name)).request("copy_object", CopySource={"Bucket": source.bucket, "Key": source.key})
        source.request("delete_object")

    def remove(self, name: str) -> None:
        path = self._at(self.path(name))
        below = [self._at(entry.path) for entry in path.listing(recursive=True)]
        with ThreadPoolExecutor(CONNECTIONS) as pool:
            list(pool.map(lambda each: each.request("delete_object"), below or [path]))

    def read_bytes(self, name: str) -> bytes:
        return self._at(self.path(name)).read_bytes()

    def open_table(self, name: str) -> pq.ParquetFile:
        return pq.ParquetFile(self._at(self.path(name)).open("rb"))

    def _at(self, path: str) -> S3Path:
        bucket, _, key = posixpath.normpath(path).partition("/")
        return S3Path(bucket, key, self.endpoint)


def _is_listed(entry: fs.FileInfo) -> bool:
    with suppress(UnicodeDecodeError):  # Arrow can open no such name.
        return not entry.base_name.startswith(".")
    return False
