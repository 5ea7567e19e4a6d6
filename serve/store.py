"""Finding results in a store. No list of them is kept, so a store of any size costs the same memory."""

import asyncio
import os
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import reduce
from operator import truediv
from typing import Any, NamedTuple

from fastapi import HTTPException
from pyarrow.fs import FileType

from ..core.corrections.ledger import read_ledger
from ..core.errors import InputError
from ..core.store.folder import Folder
from ..core.store.layout import OWN_FOLDERS
from ..core.store.record import read_record
from ..core.store.result import checked_result
from .caches import FreshCache, SizedCache
from .describing import reading_record, summary_of
from .limits import OPEN_MATCHES, TRACK_CACHE_BYTES
from .match import ServedMatch
from .match_ids import DEEPEST, id_of, is_result, may_name, path_of
from .schemas import MatchSummary
from .tails import Tails

# Seconds for which `run.json` and a running match's newest part are not looked at again.
RUNNING_LIFETIME, FINISHED_LIFETIME = 0.1, 2.0


class Found(NamedTuple):
    id: str
    path: tuple[str, ...]  # Under the store.
    folder: Folder


class Store:
    def __init__(self, location: str) -> None:
        folder = Folder.at(location)
        self._name = os.path.normpath(folder.root).rpartition("/")[2]  # As given, even if it is a link.
        self.root = folder.fenced()
        self.cache = SizedCache(TRACK_CACHE_BYTES)
        self._matches = FreshCache[ServedMatch](
            OPEN_MATCHES,
            lambda match_id, before: asyncio.to_thread(self._open, match_id, before),
            lambda match: RUNNING_LIFETIME if match.is_running else FINISHED_LIFETIME,
        )
        self.tails = Tails(self._matches.get)

    @property
    def is_one_result(self) -> bool:
        return is_result(self.root)

    def check(self) -> None:
        """Refuse at the start a store that could never serve anything."""
        try:
            kind = self.root.system.get_file_info(self.root.root).type
        except OSError as error:
            raise InputError(f"cannot read the store: {' '.join(str(error).split())}") from error
        if kind != FileType.Directory:
            raise InputError(f"{self.root} is not a folder of results")

    async def match(self, match_id: str) -> ServedMatch:
        return await self.tails.added_to(await self._matches.get(match_id))

    async def fresh_match(self, match_id: str) -> ServedMatch:
        """As the store holds it now, whatever another replica has just written."""
        await self._matches.renew(match_id)
        return await self.match(match_id)

    async def warm_up(self) -> None:
        """A store of one result is read at once, so that its first requests are as quick as the rest."""
        with suppress(HTTPException, OSError, ValueError):  # Requests will say what is wrong.
            if self.is_one_result:
                match = await self.match(self._name)
                await match.stays(match.ticks)

    def walk(self, first: Sequence[str] = ()) -> Iterator[Found]:
        """Each result in order of its path, from the path `first` on."""
        return self._walk(self.root, (), tuple(first))

    def summary(self, found: Found) -> MatchSummary:
        try:
            with reading_record(found.id, found.folder.root):
                return summary_of(found.id, read_record(found.folder) or {})
        except HTTPException as refused:
            return MatchSummary(id=found.id, name=found.id, status="unreadable", problem=refused.detail)

    def _walk(self, folder: Folder, path: tuple[str, ...], first: tuple[str, ...]) -> Iterator[Found]:
        """A batch puts what it finds under a match's folder inside that match's result."""
        if (is_one := is_result(folder)) and path >= first:
            yield Found(self._id_of(path), path, folder)
        if len(path) == DEEPEST or folder.fenced().root != folder.root:  # A link to a folder above would never end.
            return
        for entry in folder.entries():
            name, below = entry.base_name, (*path, entry.base_name)
            may_hold_one = entry.type == FileType.Directory and may_name(name) and not (is_one and name in OWN_FOLDERS)
            if may_hold_one and below >= first[: len(below)]:
                with suppress(PermissionError):
                    yield from self._walk(folder / name, below, first)

    def _id_of(self, path: tuple[str, ...]) -> str:
        """A store that is a result has its folder's name. One of that name inside it gives way, with a ~ in front."""
        match_id = id_of(self.root, path)
        return f"~{match_id}" if match_id == self._name and self.is_one_result else match_id or self._name

    def _open(self, match_id: str, before: ServedMatch | None) -> ServedMatch:
        folder = before.result.folder if before else self._find(match_id)
        with reading_record(match_id, folder.root):
            record = read_record(folder)
            if before and record is None:
                return self._open(match_id, None)
            if before and record and _is_same_run(record, before.result.record):
                ledger = read_ledger(folder, before.result.ledger)
                if record != before.result.record or ledger.keys() != before.result.ledger.keys():
                    return ServedMatch(match_id, replace(before.result, record=record, ledger=ledger), self.cache)
                return ServedMatch(match_id, before.result, self.cache) if before.is_running else before
            return ServedMatch(match_id, checked_result(folder, record, match_id), self.cache)

    def _find(self, match_id: str) -> Folder:
        if match_id == self._name and self.is_one_result:
            return self.root
        path = path_of(self.root, self._name if match_id == f"~{self._name}" and self.is_one_result else match_id)
        if path is None:
            raise HTTPException(404, f"the store has no match {match_id[:200]!r}; /api/matches lists them")
        return reduce(truediv, path, self.root)


def _is_same_run(record: dict[str, Any], earlier: dict[str, Any]) -> bool:
    """A run rewrites its record as it learns the kits or loses a camera. What was read of it still holds."""
    if record["published"] or earlier["published"]:
        return record == earlier
    began_together = record["timings"]["started"] == earlier["timings"]["started"]
    return began_together and record["generation"] == earlier["generation"]
