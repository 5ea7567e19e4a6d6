"""The main job, and the indexing of a broadcast on its own."""

import math
import time
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Literal

from ..core.detection.backends import SHIPPED_MODEL
from ..core.errors import InputError
from ..core.match.locations import local_path
from ..core.match.timeline import Span
from ..core.store import Result, open_result
from ..core.store.folder import Folder
from ..core.store.publishing import announce, is_done, lease, publish, relocate
from .plan import Location, Plan, check_local_device, plan_broadcast, plan_match
from .record import closing_record, opening_record
from .reuse import adopt_observations, fingerprint_of
from .settings import Settings

Progress = Callable[[float, float], None]


def run_match(
    match: Location | Sequence[Location],
    out: Location,
    *,
    address: str | None = None,
    device: str = "auto",
    detector: Location | None = None,
    detect_rate: float | Literal["all"] = 10,
    sound_track: int | None = None,
    sound_model: Location | None = None,
    replay_model: Location | None = None,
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
    settings = Settings(
        _span(start, end),
        _model(detector) or SHIPPED_MODEL,
        None if detect_rate == "all" else detect_rate,
        device,
        sound_track,
        _model(sound_model),
        _model(replay_model),
    )
    return _carry_out(plan_match(match, settings), out, began, address, overwrite, on_progress)


def index_broadcast(
    source: Location | Sequence[Location],
    out: Location,
    *,
    address: str | None = None,
    sound_track: int | None = None,
    sound_model: Location | None = None,
    replay_model: Location | None = None,
    start: float = 0,
    end: float | None = None,
    overwrite: bool = False,
    on_progress: Progress | None = None,
) -> Result:
    """Index one broadcast into the folder `out`, as `touchline index` does. Otherwise as `run_match`."""
    began = time.monotonic()
    settings = Settings(
        _span(start, end), sound_track=sound_track, sound_model=_model(sound_model), replay_model=_model(replay_model)
    )
    return _carry_out(plan_broadcast(source, settings), out, began, address, overwrite, on_progress)


def _span(start: float, end: float | None) -> Span:
    return Span(start, math.inf if end is None else end)


def _model(location: Location | None) -> Path | None:
    return None if location is None else local_path(location).absolute()


def _carry_out(
    plan: Plan, out: Location, began: float, address: str | None, overwrite: bool, on_progress: Progress | None
) -> Result:
    path = local_path(out)
    if path.exists() and not path.is_dir():
        raise InputError(f"{path} is a file; a result needs a folder")
    result, fingerprint = Folder.local(path), fingerprint_of(plan)
    # Asked before the lease too, so that a refusal leaves nothing behind.
    if not is_done(result, fingerprint, overwrite):
        from .runtime import ray_session

        if address is None:
            check_local_device(plan)
        with lease(path):
            if not is_done(result, fingerprint, overwrite):
                with ray_session(address):
                    _run(plan, fingerprint, result, began, on_progress or (lambda done, total: None))
    stored, match = open_result(path).record, plan.match.model_dump(mode="json", exclude_none=True)
    if (stored["folder"], stored["match"]) != (str(plan.folder), match):
        with lease(path):
            relocate(result, plan.folder, match, [file.path.name for file in plan.feed])
    return open_result(path)


def _run(plan: Plan, fingerprint: dict[str, str], result: Folder, began: float, on_progress: Progress) -> None:
    from .dataflow import run_dataflow

    plan, work = adopt_observations(plan, fingerprint, result)
    record = opening_record(plan, work.generation, fingerprint)
    announce(work, record)
    total = max(plan.expected_end - plan.settings.span.start, 0)

    def on_gap(camera: int, start: float, end: float) -> None:
        # At once, so that overlays of the running match hide while the camera is out.
        record["cameras"][plan.cameras[camera].name]["gaps"].append({"start": round(start, 3), "end": round(end, 3)})
        announce(work, record)

    try:
        on_progress(0, total)
        outcome = run_dataflow(plan, work, lambda share: on_progress(share * total, total), on_gap)
    except BaseException as error:
        announce(work, record | {"status": "incomplete", "error": str(error) or "interrupted"})
        raise
    publish(work, closing_record(record, plan, outcome, time.monotonic() - began))
