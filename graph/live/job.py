"""Carrying out the plan of a live match."""

import os
import shutil
import signal
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import TYPE_CHECKING, Any
from unittest import mock

from ...core.errors import RunError
from ...core.live.tail import nearby_path
from ...core.match.spec import Match
from ...core.observations import OBSERVATION_VERSION
from ...core.store import Result, open_result
from ...core.store.fingerprint import digest
from ...core.store.folder import Folder
from ...core.store.leases import Confirm, lease
from ...core.store.record import read_record
from ...core.store.work import Work
from ..job import Job
from ..journal import Journal
from ..plan import Plan, check_local_device
from ..record import opening_record
from .pump import Pump
from .record import live_fingerprint, unseen_camera
from .replacing import is_abandoned, replacing
from .state import LiveJournal, State

if TYPE_CHECKING:
    from ..dataflow import Outcome


class LiveJob(Job):
    def carry_out(self, plan: Plan) -> Result:
        """The same feeds are another match on another day, so `overwrite` replaces a finished one."""
        result, fingerprint = Folder.at(self.out), live_fingerprint(plan)
        if not self.is_done(result, fingerprint) or self.overwrite:
            if self.address is None:
                check_local_device(plan)
            # Ray's workers yield to every other program unless told, which a live match must not.
            with lease(result) as confirm, mock.patch.dict(os.environ, {"RAY_worker_niceness": "0"} | dict(os.environ)):
                if not self.is_done(result, fingerprint) or self.overwrite:
                    left_over = self._unfinished(result, fingerprint)
                    only_finishes = left_over is not None and is_abandoned(result, left_over)
                    with replacing(result, confirm):
                        self._run(plan, fingerprint, result, confirm)
                    if only_finishes:
                        raise RunError(
                            f"no feed was tracked, since {result} held an earlier match that was cut off; "
                            "that one is now finished, so give today's its own --out"
                        )
        return open_result(self.out)

    def _unfinished(self, result: Folder, fingerprint: dict[str, str]) -> dict[str, Any] | None:
        """The record to take up. `overwrite` replaces only a match that is long over, so that any command resumes."""
        record = read_record(result) or {}
        is_same = record.get("fingerprint") == fingerprint and record["live"]["version"] == OBSERVATION_VERSION
        if not is_same or record["published"] or (self.overwrite and is_abandoned(result, record)):
            return None
        return record

    def _open(
        self, plan: Plan, fingerprint: dict[str, str], result: Folder, confirm: Confirm
    ) -> tuple[Plan, Work, Journal]:
        """A run that did not finish is taken up on the same clock."""
        if left_behind := nearby_path(read_record(result) or {}):
            shutil.rmtree(left_behind.parent, ignore_errors=True)
        if (record := self._unfinished(result, fingerprint)) is None:
            record = opening_record(plan, digest([fingerprint, time.time()]), fingerprint)
            record["cameras"] = {entry.name: unseen_camera(entry) for entry in plan.match.cameras}
        record = {key: value for key, value in record.items() if key != "error"}
        received = record.get("live", {}).get("received", False)
        record |= {"status": "running", "live": {"version": OBSERVATION_VERSION, "received": received}}
        keys = [digest([record["generation"], name]) for name in [*record["cameras"], None]]
        work = Work(result, record["generation"], keys)
        return plan, work, LiveJournal(work, record, plan.settings.span, confirm)

    def _flow(self, plan: Plan, work: Work, journal: Journal) -> "Outcome":
        assert isinstance(journal, LiveJournal)
        state = State(plan, work, journal, Match.model_validate(journal.record["match"]))
        report, span = self.on_progress or (lambda done, total: None), plan.settings.span
        try:
            with state.crew, _stopped_by_signals(self.stop):
                report(0, total := span.end - span.start)
                return Pump(state, self.stop).run(lambda reached: report(reached - span.start, total))
        finally:
            with suppress(OSError, RunError):  # Nothing that waits may land on what is written next.
                journal.clerk.finish(timeout=2)


@contextmanager
def _stopped_by_signals(stop: threading.Event) -> Iterator[None]:
    """The first Ctrl-C ends the match, which is then finished. A second gives that up, to be resumed."""

    def on_signal(*_: object) -> None:
        if stop.is_set():
            raise KeyboardInterrupt
        stop.set()

    numbers = (signal.SIGINT, signal.SIGTERM) if threading.current_thread() is threading.main_thread() else ()
    before = {number: signal.signal(number, on_signal) for number in numbers}
    try:
        yield
    finally:
        for number, handler in before.items():
            signal.signal(number, handler)
