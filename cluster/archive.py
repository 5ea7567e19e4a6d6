"""What an archive holds to be run: every match file, and every broadcast that none of them names."""

import posixpath
from collections import Counter
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from pathlib import PurePosixPath
from typing import NamedTuple

from ..core.errors import InputError
from ..core.match.locations import SOUND_SUFFIXES, VIDEO_SUFFIXES, locate, with_variables
from ..core.match.spec import load_match
from ..core.s3 import CONNECTIONS
from ..core.store.folder import Folder
from ..core.store.layout import OWN_FOLDERS, WORK

MATCH_FILE = "match.toml"


class Item(NamedTuple):
    source: str  # Under the archive.
    result: str  # Under the store.
    is_match: bool


def find_items(archive: Folder, store: Folder) -> list[Item]:
    """In order of their paths."""
    paths = [PurePosixPath(path) for path in _files(archive, store)]
    matches = [path for path in paths if path.name.lower() == MATCH_FILE]
    with ThreadPoolExecutor(CONNECTIONS) as pool:
        named = {each for found in pool.map(lambda path: _named_by(archive, path), matches) for each in found}
    media = [path for path in paths if path.name.lower() != MATCH_FILE]
    free = [path for path in media if named.isdisjoint(_real(archive, each) for each in (path, *path.parents))]
    folders = {folder for path in matches + free for folder in path.parents}
    stems = Counter(path.with_suffix("") for path in free)

    def result_of(path: PurePosixPath) -> PurePosixPath:
        """Without its suffix, unless something else would then share the name."""
        stem = path.with_suffix("")
        return path if stems[stem] > 1 or stem in folders or stem.name in OWN_FOLDERS else stem

    items = [Item(str(path), str(path.parent), True) for path in matches]
    return sorted(items + [Item(str(path), str(result_of(path)), False) for path in free])


def _files(archive: Folder, store: Folder) -> Iterator[str]:
    inner_store = (
        f"{store.root}/" if store.root.startswith(f"{archive.root}/") and store.is_local == archive.is_local else None
    )
    for path in archive.files():
        parts = path.removeprefix(f"{archive.root}/").split("/")
        is_wanted = (
            parts[-1].lower() == MATCH_FILE or posixpath.splitext(path)[1].lower() in VIDEO_SUFFIXES | SOUND_SUFFIXES
        )
        is_hidden = any(part.startswith(".") or part == WORK for part in parts)
        if is_wanted and not is_hidden and not (inner_store and path.startswith(inner_store)):
            yield "/".join(parts)


def _named_by(archive: Folder, path: PurePosixPath) -> list[str]:
    """Files and folders. A match file that cannot be read is taken to name all that lies beside it."""
    file = (archive / str(path)).location
    with suppress(InputError, OSError):
        match = load_match(file)
        sources = [entry.source for entry in (*match.cameras, match.broadcast) if entry and entry.source]
        listed = [each for source in sources for each in ([source] if isinstance(source, str) else source)]
        return [str(locate(with_variables(each), file.parent).resolve()) for each in listed]
    return [_real(archive, path.parent)]


def _real(archive: Folder, path: PurePosixPath) -> str:
    return str((archive / str(path)).location.resolve())
