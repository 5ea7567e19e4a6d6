"""Files under one root, through Arrow's file-system interface. Each write appears whole or not at all."""

import json
import os
import uuid
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

import numpy as np
import pyarrow as pa
import pyarrow.parquet as pq
from pyarrow import fs

from ..match.locations import local_path, s3_path


@dataclass(frozen=True)
class Folder:
    system: fs.FileSystem
    root: str
    fence: str | None = None  # No path may lead outside this, by a link or otherwise.

    @staticmethod
    def local(path: Path) -> "Folder":
        return Folder(fs.LocalFileSystem(), path.absolute().as_posix())

    @staticmethod
    def at(location: str | os.PathLike[str]) -> "Folder":
        """A folder on this machine, or an s3:// prefix."""
        path = s3_path(location)
        return Folder(_s3_system(path.partition("/")[0]), path) if path else Folder.local(local_path(location))

    @property
    def is_local(self) -> bool:
        return isinstance(self.system, fs.LocalFileSystem)

    def fenced(self) -> "Folder":
        """The same folder for content that is not trusted: a path that leaves it raises `PermissionError`."""
        root = self._resolved(self.root)
        return Folder(self.system, root, root)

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

    def entries(self) -> list[fs.FileInfo]:
        """What the folder holds, by name, apart from hidden files and writes under way."""
        entries = self.system.get_file_info(fs.FileSelector(self.root, allow_not_found=True))
        return sorted(filter(_is_listed, entries), key=lambda entry: entry.base_name)

    @contextmanager
    def writing(self, name: str) -> Iterator[pa.NativeFile]:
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

    def write_json(self, name: str, value: Any) -> None:
        with self.writing(name) as stream:
            stream.write(json.dumps(value, indent=2, ensure_ascii=False, allow_nan=False).encode())

    def read_json(self, name: str) -> Any:
        """None if the file is missing or is not JSON."""
        with suppress(FileNotFoundError, ValueError), self.system.open_input_stream(self.path(name)) as stream:
            return json.loads(stream.read())
        return None

    def write_records(self, name: str, rows: np.ndarray) -> None:
        with self.writing(name) as stream:
            np.lib.format.write_array(stream, rows, allow_pickle=False)

    def read_records(self, name: str) -> np.ndarray | None:
        """None if the file is missing, or was torn by a power cut."""
        with suppress(FileNotFoundError, ValueError), self.system.open_input_stream(self.path(name)) as stream:
            return np.lib.format.read_array(stream, allow_pickle=False)
        return None

    def write_table(self, name: str, table: pa.Table) -> None:
        with self.writing(name) as stream:
            pq.write_table(table, stream, compression="zstd", use_dictionary=False, write_statistics=False)

    def open_table(self, name: str) -> pq.ParquetFile:
        return pq.ParquetFile(self.path(name), filesystem=self.system)

    def read_table(self, name: str) -> pa.Table | None:
        """None if the file is missing, or was torn by a power cut."""
        with suppress(FileNotFoundError, pa.ArrowInvalid), self.open_table(name) as file:
            return file.read(use_threads=False)
        return None


def _is_listed(entry: fs.FileInfo) -> bool:
    with suppress(UnicodeDecodeError):  # Arrow can open no such name.
        return not entry.base_name.startswith(".")
    return False


def _s3_system(bucket: str) -> fs.FileSystem:
    """Credentials come from the AWS SDK's chain. Amazon is asked for the region only if it holds the bucket."""
    endpoint = os.environ.get("AWS_ENDPOINT_URL_S3") or os.environ.get("AWS_ENDPOINT_URL")
    region = os.environ.get("AWS_REGION") or os.environ.get("AWS_DEFAULT_REGION")
    return fs.S3FileSystem(
        endpoint_override=endpoint,
        region=region or ("us-east-1" if endpoint else fs.resolve_s3_region(bucket)),
        connect_timeout=5,
        request_timeout=20,
    )
