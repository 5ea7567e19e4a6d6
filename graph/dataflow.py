"""A run's two branches side by side: the cameras' actors and the broadcast's tasks."""

from collections.abc import Callable
from contextlib import ExitStack
from dataclasses import dataclass

import ray

from ..actors.broadcast import Indexed
from ..core.errors import RunError
from ..core.store.layout import BROADCAST_TABLES, CAMERA_TABLES
from ..core.store.tables import empty_tables
from ..core.store.work import Work
from .indexing import Indexing
from .plan import Plan
from .tracking import OnGap, Tracked, Tracking


@dataclass(frozen=True)
class Outcome:
    tracked: Tracked
    indexed: Indexed | None


def run_dataflow(plan: Plan, work: Work, on_progress: Callable[[float], None], on_gap: OnGap) -> Outcome:
    """Run to the end and stage every table. `on_progress` hears the share that is done."""
    try:
        return _run(plan, work, on_progress, on_gap)
    except ray.exceptions.RayError as error:
        cause = getattr(error, "cause", None) or error
        lines = str(cause).strip().splitlines() or [type(cause).__name__]
        raise RunError(f"the run failed: {lines[0]}") from error


def _run(plan: Plan, work: Work, on_progress: Callable[[float], None], on_gap: OnGap) -> Outcome:
    tracking = Tracking(plan, work, on_gap) if plan.cameras else None
    indexing = Indexing(plan, work) if plan.feed else None
    branches = [branch for branch in (tracking, indexing) if branch]

    def on_step() -> None:
        if indexing:
            indexing.advance()
        on_progress(sum(branch.share_done for branch in branches) / len(branches))

    with ExitStack() as stack:
        for branch in branches:
            stack.callback(branch.stop)
        tracked = tracking.run(on_step) if tracking else Tracked()
        indexed = indexing.finish(on_step) if indexing else None
    for name in CAMERA_TABLES * (not tracking) + BROADCAST_TABLES * (not indexing):
        work.stage([name], [(empty_tables(plan.match)[name],)])
    return Outcome(tracked, indexed)
