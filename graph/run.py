"""The main job."""

import math
import time
from collections.abc import Callable, Sequence
from typing import Literal

from ..core.detection.backends import SHIPPED_MODEL
from ..core.errors import InputError
from ..core.match.locations import local_path
from ..core.match.timeline import Span
from ..core.store import Result, open_result
from ..core.store.folder import Folder
from ..core.store.publishing import announce, is_done, lease, publish
from .plan import Location, Plan, Settings, adopt_observations, make_plan
from .record import closing_record, opening_record

Progress = Callable[[float, float], None]


def run_match(
    match: Location | Sequence[Location],
    out: Location,
    *,
    address: str | None = None,
    device: str = "auto",
    detector: Location | None = None,
    detect_rate: float | Literal["all"] = 10,
    start: float = 0,
    end: float | None = None,
    overwrite: bool = False,
    on_progress: Progress | None = None,
) -> Result:
    """Track a match file, or bare videos, into the folder `out`. The options are those of `touchline run`.

    `on_progress` is called with the seconds of match done and the seconds expected in all.
    Raises `InputError` for bad input, with nothing started, and `RunError` if the run fails.
    """
    began = time.monotonic()
    weights = SHIPPED_MODEL if detector is None else local_path(detector).absolute()
    span = Span(start, math.inf if end is None else end)
    plan = make_plan(match, Settings(weights, None if detect_rate == "all" else detect_rate, device, span))
    path = local_path(out)
    if path.exists() and not path.is_dir():
        raise InputError(f"{path} is a file; a result needs a folder")
    result = Folder.local(path)
    # Asked before the lease too, so that a refusal leaves nothing behind.
    if not is_done(result, plan.fingerprint, overwrite):
        from .runtime import ray_session

        with lease(path):
            if not is_done(result, plan.fingerprint, overwrite):
                with ray_session(address):
                    _run(plan, result, began, on_progress or (lambda done, total: None))
    return open_result(path)


def _run(plan: Plan, result: Folder, began: float, on_progress: Progress) -> None:
    from .dataflow import run_dataflow

    plan, work = adopt_observations(plan, result)
    record = opening_record(plan, work.generation)
    announce(work, record)
    start = plan.settings.span.start
    total = max(plan.expected_end - start, 0)
    try:
        on_progress(0, total)
        outcome = run_dataflow(plan, work, lambda reached: on_progress(min(reached - start, total), total))
    except BaseException as error:
        announce(work, record | {"status": "incomplete", "error": str(error) or "interrupted"})
        raise
    publish(work, closing_record(record, plan, outcome, time.monotonic() - began))
