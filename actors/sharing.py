"""Files on other nodes: models are sent along, and everything else must be within their reach."""

import io
import socket
import tarfile
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from tempfile import mkdtemp
from typing import Any

import ray

from ..core.errors import RunError
from ..core.match.locations import AnyPath
from ..core.store.fingerprint import file_digest
from ..core.store.folder import Folder
from ..core.store.layout import LOCK, WORK

REMEDIES = {
    True: "put it on S3 and give its s3:// location, or mount it at the same path on every node",
    False: "give every node credentials for it",
}


def require_shared(result: Folder, inputs: Sequence[AnyPath] = ()) -> None:
    if problem := _unseen(result, inputs):
        raise RunError(problem)


def _unseen(result: Folder, inputs: Sequence[AnyPath]) -> str | None:
    for shown, path in [*zip(inputs, inputs, strict=True), (result.location, result.location / WORK / LOCK)]:
        with suppress(OSError):
            if path.exists():
                continue
        return f"node {socket.gethostname()} cannot see {shown}; {REMEDIES[isinstance(path, Path)]}"
    return None


unseen_by_node = ray.remote(num_cpus=0)(_unseen)


@dataclass(frozen=True)
class Carried:
    """A model's file or folder. Unpickled, it is the path of a copy in Ray's folder on that node."""

    name: str
    digest: str
    packed: bytes

    @staticmethod
    def of(path: Path) -> "Carried":
        packed = io.BytesIO()
        with tarfile.open(fileobj=packed, mode="w", dereference=True) as archive:
            archive.add(path, path.name)
        return Carried(path.name, file_digest(path), packed.getvalue())

    def __reduce__(self) -> tuple[Any, ...]:
        return _unpacked, (self.name, self.digest, self.packed)


def _unpacked(name: str, digest: str, packed: bytes) -> Path:
    session = Path(ray._private.worker.global_worker.node.get_session_dir_path())
    folder = session / f"touchline-{digest}-{name}"
    if not folder.exists():
        draft = Path(mkdtemp(dir=session))
        with tarfile.open(fileobj=io.BytesIO(packed)) as archive:
            archive.extractall(draft, filter="data")
        with suppress(OSError):  # Another process was quicker.
            draft.rename(folder)
    return folder / name
