"""The main job, and the indexing of a broadcast on its own."""

from collections.abc import Sequence
from typing import Any

from ..core.store import Result
from .job import Job, Progress
from .plan import Plan, plan_broadcast, plan_match
from .settings import Location, settings_from


def run_match(
    match: Location | Sequence[Location],
    out: Location,
    *,
    address: str | None = None,
    overwrite: bool = False,
    on_progress: Progress | None = None,
    **options: Any,
) -> Result:
    """Track a match file, or bare videos, into `out`, a folder or an s3:// prefix.

    The `options` are those of `touchline run`, such as `detect_rate=5` or `end=60`.
    `on_progress` is called with the seconds of match done and the seconds expected in all.
    Raises `InputError` for bad input, with nothing started, and `RunError` if the run fails.
    """
    return _carry_out(Job(out, address, overwrite, on_progress), plan_match(match, settings_from(**options)))


def index_broadcast(
    source: Location | Sequence[Location],
    out: Location,
    *,
    address: str | None = None,
    overwrite: bool = False,
    on_progress: Progress | None = None,
    **options: Any,
) -> Result:
    """Index one broadcast into `out`, as `touchline index` does. Otherwise as `run_match`."""
    return _carry_out(Job(out, address, overwrite, on_progress), plan_broadcast(source, settings_from(**options)))


def _carry_out(job: Job, plan: Plan) -> Result:
    if plan.live:
        from .live.job import LiveJob

        job = LiveJob(**vars(job))
    return job.carry_out(plan)
