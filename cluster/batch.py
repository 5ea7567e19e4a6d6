"""Running a whole archive: several matches at once on one Ray, each failing alone."""

import math
import posixpath
import time
from collections import deque
from collections.abc import Callable
from contextlib import ExitStack
from dataclasses import dataclass, field, replace
from fnmatch import fnmatchcase
from pathlib import PurePosixPath
from threading import Event, Lock, Thread

from ..core.errors import InputError, RunError
from ..core.store.folder import Folder
from ..core.store.layout import OWN_FOLDERS
from ..core.store.record import read_record
from ..graph.digests import VideoDigests
from ..graph.job import Job
from ..graph.plan import Plan, plan_broadcast, plan_match
from ..graph.reuse import fingerprint_of
from ..graph.settings import Settings
from .archive import MATCH_FILE, Item, find_items

REPORT = "batch.json"
DONE, SKIPPED, INCOMPLETE, FAILED, TO_RUN = "done", "skipped", "incomplete", "failed", "to run"
CORES_A_MATCH, FEWEST_JOBS, MOST_JOBS = 2, 2, 32
Progress = Callable[["Entry"], None]


@dataclass(frozen=True)
class Entry:
    source: str
    result: str
    outcome: str
    error: str | None = None
    warnings: list[str] = field(default_factory=list)


def chosen_items(archive: Folder, store: Folder, only: list[str]) -> list[Item]:
    """A pattern chooses an item by its path, or by any folder above it."""
    try:
        items = find_items(archive, store) if archive.location.is_dir() else []
    except OSError as error:
        raise InputError(f"cannot list {archive}: {error.strerror or error}") from error
    if not items:
        raise InputError(f"{archive} holds no {MATCH_FILE} and no broadcast")
    patterns = [each for pattern in only for each in (pattern.strip("/"), f"{pattern.strip('/')}/*")]
    chosen = [
        item for item in items if not only or any(fnmatchcase(path, each) for each in patterns for path in item[:2])
    ]
    if not chosen:
        raise InputError(f"--only chooses none of the {len(items)} items in {archive}, such as {items[0].source}")
    return chosen


@dataclass
class Batch:
    archive: Folder
    store: Folder
    settings: Settings
    address: str | None = None
    overwrite: bool = False  # Whether to write beside files that are not a result, and over a better result.
    dry_run: bool = False
    entries: list[Entry] = field(default_factory=list)

    def run(self, items: list[Item], jobs: int | None, on_entry: Progress) -> None:
        """Ctrl-C stops the matches under way, each to be resumed. `entries` then holds those that ended."""
        self.settings.check()
        self._waiting, self._stop, self._turn, self._on_entry = deque(items), Event(), Lock(), on_entry
        self._results = {PurePosixPath(item.result) for item in items}
        with ExitStack() as stack:
            if not self.dry_run:
                from ..graph.runtime import ray_session

                stack.enter_context(ray_session(self.address))
            ended = [Event() for _ in range(min(jobs or self._usual_jobs(), len(items)))]
            for each in ended:
                Thread(target=self._work, args=[each], daemon=True).start()
            try:
                for each in ended:
                    each.wait()
            finally:
                self._stop.set()
                for each in ended:
                    each.wait()

    def _usual_jobs(self) -> int:
        import ray

        cores = 0 if self.dry_run else ray.cluster_resources().get("CPU", 0)
        return min(max(math.ceil(cores / CORES_A_MATCH), FEWEST_JOBS), MOST_JOBS)

    def _work(self, ended: Event) -> None:
        from ..graph.crew import Crew

        try:
            with Crew() as crew:
                job = Job("", self.address, crew=crew, keeps_complete=not self.overwrite, stop=self._stop)
                while item := self._next():
                    entry = self._entry(item, job)
                    with self._turn:
                        self.entries.append(entry)
                        self._on_entry(entry)
        except KeyboardInterrupt:
            pass
        finally:
            ended.set()

    def _next(self) -> Item | None:
        with self._turn:
            return self._waiting.popleft() if self._waiting and not self._stop.is_set() else None

    def _entry(self, item: Item, job: Job) -> Entry:
        result = replace(self.store, root=posixpath.normpath(self.store.path(item.result)))
        entry = Entry(_legible(item.source), _legible(str(result)), FAILED)
        try:
            plan = self._plan(item)
            # A match's result may hold the results of what lies under its folder, or the archive itself.
            shares_folder = item.is_match and (self.archive == self.store or not _has_files(result))
            overwrite = self.overwrite or shares_folder or bool(read_record(result))
            job = replace(job, out=str(result), overwrite=overwrite, began=time.monotonic())
            if self.dry_run:
                is_done = job.is_done(result, fingerprint_of(plan, VideoDigests(result)))
                return replace(entry, outcome=SKIPPED if is_done else TO_RUN)
            ran = Event()
            record = replace(job, on_progress=lambda *_: ran.set()).carry_out(plan).record
        except (InputError, RunError, OSError) as error:
            return replace(entry, error=_legible(str(error)))
        except Exception as error:  # Whatever one match does, the others must go on.
            return replace(entry, error=_legible(f"{type(error).__name__}: {error}"))
        outcome = INCOMPLETE if record["status"] != "complete" else DONE if ran.is_set() else SKIPPED
        return replace(entry, outcome=outcome, warnings=record["warnings"])

    def _plan(self, item: Item) -> Plan:
        for folder in (path := PurePosixPath(item.result), *path.parents):
            if folder.name in OWN_FOLDERS and folder.parent in self._results:
                raise InputError(f"the match above it needs the folder {folder} for its result; rename that folder")
        plan = (plan_match if item.is_match else plan_broadcast)(str(self.archive / item.source), self.settings)
        if plan.live:
            raise InputError("it has live feeds; start it with 'touchline run'")
        return plan


def _legible(text: str) -> str:
    """A file's name need not be valid text."""
    return text.encode(errors="backslashreplace").decode()


def _has_files(folder: Folder) -> bool:
    return any(entry.is_file and entry.base_name != REPORT for entry in folder.entries())
