"""The digests of videos on S3, kept with the result: each takes a thousand requests, and a batch asks every time."""

from contextlib import suppress
from functools import cached_property

from ..core.match.locations import AnyPath
from ..core.s3 import S3Path
from ..core.store.fingerprint import digest, file_digest
from ..core.store.folder import Folder
from ..core.store.layout import WORK

DIGESTS = "digests.json"


class VideoDigests:
    def __init__(self, result: Folder) -> None:
        self._folder = result / WORK
        self._found: dict[str, str] = {}

    def __call__(self, path: AnyPath) -> str:
        if not isinstance(path, S3Path):
            return file_digest(path, whole=False)
        version = digest([str(path), *path.stat()])  # The ETag changes with the content.
        self._found[version] = self._stored.get(version) or file_digest(path, whole=False)
        return self._found[version]

    def keep(self) -> None:
        """For the holder of the result's lease."""
        if self._found and self._found != self._stored:
            self._folder.write_json(DIGESTS, self._found)

    @cached_property
    def _stored(self) -> dict[str, str]:
        with suppress(OSError):  # A result that cannot be read is reported when it is opened.
            return self._folder.read_json(DIGESTS) or {}
        return {}
