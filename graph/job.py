"""Carrying a plan out: taking the result, running the dataflow, and publishing."""

import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field, replace
from threading import Event
from typing import TYPE_CHECKING

from ..core.errors import InputError, RunError
from ..core.s3 import patience
from ..core.store import Result, open_result
from ..core.store.folder import Folder
from ..core.store.leases import Confirm, lease
from ..core.store.publishing import announce, check_no_worse, is_done, publish, relocate
from ..core.store.work import Work
from .digests import VideoDigests
from .journal import Journal
from .plan import Plan, check_clock, check_local_device
from .record import closing_record, opening_record, relocated
from .reuse import adopt_observations, fingerprint_of
from .settings import Location
from .survey import Survey, may_be_refused

if TYPE_CHECKING:
    from .crew import Crew
    from .dataflow import Outcome

Progress = Callable[[float, float], None]


@dataclass(frozen=True)
class Job:
    out: Location
    address: str | None = None
    overwrite: bool = False
    on_progress: Progress | None = None
    crew: "Crew | None" = None  # Actors to use and leave running, for a caller with more matches to come.
    keeps_complete: bool = False  # An incomplete result does not take a complete one's place.
    stop: Event = field(default_factory=Event)  # For another thread to set, in place of Ctrl-C.
    began: float = field(default_factory=time.monotonic)

    def carry_out(self, plan: Plan) -> Result:
        result = Folder.at(self.out)
        fingerprint = fingerprint_of(plan, digests := VideoDigests(result))
        # Asked before the lease too, so that a refusal leaves nothing behind.
        if not self.is_done(result, fingerprint):
            if self.address is None:
                check_local_device(plan)
            survey = Survey(result, fingerprint)
            with self._head_start(plan) as job:
                check_clock(plan := survey.complete(plan))
                with lease(result) as confirm:
                    if not self.is_done(result, fingerprint):
                        survey.keep()
                        digests.keep()
                        job._run(plan, fingerprint, result, confirm)
                        return open_result(self.out)
        return self._relocated(plan, result)

    def _relocated(self, plan: Plan, result: Folder) -> Result:
        """The finished result, which now refers to its inputs where the plan has them."""
        stored = open_result(self.out).record
        match = relocated(stored["match"], plan.match.model_dump(mode="json", exclude_none=True))
        if (stored["folder"], stored["match"]) != (str(plan.folder), match):
            with lease(result):
                relocate(result, str(plan.folder), match, [file.path.name for file in plan.feed])
        return open_result(self.out)

    def is_done(self, result: Folder, fingerprint: dict[str, str]) -> bool:
        try:
            if result.location.is_file():
                raise InputError(f"{result} is a file; a result needs a folder")
            return is_done(result, fingerprint, self.overwrite)
        except OSError as error:
            raise InputError(f"cannot read {result}: {error.strerror or error}") from error

    @contextmanager
    def _head_start(self, plan: Plan) -> Iterator["Job"]:
        """This job, with actors that start while the survey keeps one core busy. Bad input must start nothing."""
        if self.address or self.crew or not plan.cameras or may_be_refused(plan):
            yield self
            return
        from .dataflow import early_crew
        from .runtime import ray_session

        with ray_session(None), early_crew() as crew:
            yield replace(self, crew=crew)

    def _run(self, plan: Plan, fingerprint: dict[str, str], result: Folder, confirm: Confirm) -> None:
        from .dataflow import stage_the_rest
        from .nodes import check_nodes
        from .runtime import ray_session

        with ray_session(self.address):
            check_nodes(plan, result)
            plan, work, journal = self._open(plan, fingerprint, result, confirm)
            try:
                with patience():
                    journal.save()
                    outcome = self._flow(plan, work, journal)
                    events = stage_the_rest(work, outcome)
                    confirm()
                    record = closing_record(journal.record, plan, outcome, events, time.monotonic() - self.began)
                    if self.keeps_complete:
                        check_no_worse(result, record)
                    publish(work, record)
            except BaseException as error:
                failure = _explained(error)
                with suppress(OSError, RunError):  # The store may be what failed, or be another run's by now.
                    confirm()
                    announce(work, journal.record | {"status": "incomplete", "error": str(failure) or "interrupted"})
                raise failure from (None if failure is error else error)

    def _open(
        self, plan: Plan, fingerprint: dict[str, str], result: Folder, confirm: Confirm
    ) -> tuple[Plan, Work, Journal]:
        plan, work = adopt_observations(plan, fingerprint, result)
        return (
            plan,
            work,
            Journal(work, opening_record(plan, work.generation, fingerprint), plan.settings.span, confirm),
        )

    def _flow(self, plan: Plan, work: Work, journal: Journal) -> "Outcome":
        from .dataflow import run_dataflow

        report = self.on_progress or (lambda done, total: None)
        total, reported = max(plan.expected_end - plan.settings.span.start, 0), 0.0

        def on_step(share: float) -> None:
            nonlocal reported
            if self.stop.is_set():
                raise KeyboardInterrupt
            if share > reported:
                report((reported := share) * total, total)

        report(0, total)
        return run_dataflow(plan, work, journal, self.crew, on_step)


def _explained(error: BaseException) -> BaseException:
    from ray.exceptions import RayError

    from .crew import first_line

    if not isinstance(error, RayError | OSError):
        return error
    cause = getattr(error, "cause", None) or error
    return RunError(
        f"the run failed: {first_line(error)}" + "; the same command resumes it" * isinstance(cause, OSError)
    )
