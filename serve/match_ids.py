"""A match's id is its path under the store, with ~ for each slash."""

import re
from contextlib import suppress

from ..core.match.spec import UNSAFE_IN_NAMES
from ..core.store.folder import Folder
from ..core.store.layout import RECORD, WORK

DEEPEST = 12
LONGEST_NAME = 255


def id_of(root: Folder, path: tuple[str, ...]) -> str:
    """Where `x/y` and `x~y` both exist, the second is `x~~y`."""
    plain = "~".join(path)
    if "~" not in "".join(path) or _descend(root, plain.split("~")) == path:
        return plain
    return "~".join(name.replace("~", "~~") for name in path)


def path_of(root: Folder, match_id: str) -> tuple[str, ...] | None:
    """None if no result has that id."""
    if match_id.count("~") >= 4 * DEEPEST:
        return None
    unescaped = [name.replace("~~", "~") for name in re.split("(?<!~)~(?!~)", match_id)]
    return _descend(root, match_id.split("~")) or _descend(root, unescaped)


def _descend(folder: Folder, parts: list[str]) -> tuple[str, ...] | None:
    """The path to a result. The ~ between two parts stands for a slash or, failing that, for itself."""
    if not parts:
        return () if is_result(folder) else None
    for count in range(1, len(parts) + 1):
        name = "~".join(parts[:count])
        with suppress(PermissionError):
            if may_name(name) and folder.has(name) and (rest := _descend(folder / name, parts[count:])) is not None:
                return (name, *rest)
    return None


def may_name(name: str) -> bool:
    return 0 < len(name.encode(errors="replace")) <= LONGEST_NAME and name != WORK and not UNSAFE_IN_NAMES.search(name)


def is_result(folder: Folder) -> bool:
    return folder.has(RECORD)
