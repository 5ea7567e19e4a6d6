"""The check that an actor's node sees the same files as the machine that started the run."""

import socket
from collections.abc import Sequence
from pathlib import Path

from ..core.errors import RunError
from ..core.store.layout import RECORD
from ..core.store.work import Work


def require_shared(work: Work, inputs: Sequence[Path] = ()) -> None:
    unseen = [str(path) for path in inputs if not path.exists()] + [work.result.root] * (not work.folder.has(RECORD))
    if unseen:
        raise RunError(f"node {socket.gethostname()} cannot see {unseen[0]}; mount it at the same path on every node")
