"""The content of `run.json`."""

import math
from datetime import UTC, datetime
from importlib.metadata import version
from typing import TYPE_CHECKING, Any

from ..core.detection.backends import SHIPPED_MODEL
from ..core.drawing.palette import to_hex
from ..core.match.locations import without_secrets
from ..core.match.spec import Camera
from ..core.setup import CameraSetup
from ..core.store.layout import FORMAT
from ..core.teams.model import TEAM_KEYS
from .plan import Plan
from .warnings import warnings_after, warnings_before

if TYPE_CHECKING:
    from .dataflow import Outcome


def opening_record(plan: Plan, generation: str) -> dict[str, Any]:
    settings, match = plan.settings, plan.match.model_dump(mode="json", exclude_none=True)
    if source := match.get("broadcast", {}).get("source"):
        match["broadcast"]["source"] = (
            without_secrets(source) if isinstance(source, str) else list(map(without_secrets, source))
        )
    return {
        "format": FORMAT,
        "status": "running",
        "published": False,
        "touchline": version("touchline"),
        "match": match,
        "folder": str(plan.folder),
        "settings": {
            "detector": "shipped" if settings.weights == SHIPPED_MODEL else settings.weights.name,
            "detect_rate": settings.detect_rate or "all",
            "start": settings.span.start,
            "end": settings.span.end if math.isfinite(settings.span.end) else None,
        },
        "cameras": {
            setup.name: _camera(entry, setup, first=entry is plan.match.cameras[0])
            for entry, setup in zip(plan.match.cameras, plan.cameras, strict=True)
        },
        "timings": {"started": datetime.now(UTC).isoformat(timespec="seconds")},
        "warnings": warnings_before(plan),
        "generation": generation,
        "fingerprint": plan.fingerprint,
    }


def closing_record(record: dict[str, Any], plan: Plan, outcome: "Outcome", seconds: float) -> dict[str, Any]:
    tally, span = outcome.tally, plan.settings.span
    cameras = {}
    for index, (name, camera) in enumerate(record["cameras"].items()):
        clipped = ((max(start, span.start), min(end, span.end)) for start, end in tally.gaps[index])
        gaps = [{"start": round(start, 3), "end": round(end, 3)} for start, end in clipped if end > start]
        cameras[name] = camera | outcome.placements[index] | {"gaps": gaps, "boxes": tally.boxes[index]}
    sides = list(tally.teams.values())
    teams = {
        key: {"ids": sides.count(side), "shirt": to_hex(outcome.teams.shirts[side])}
        for side, key in enumerate(TEAM_KEYS)
        if outcome.teams
    }
    covered = max(tally.end - span.start, 0)
    gave_metres = all(
        setup.registration and tally.boxes[index] for index, setup in enumerate(plan.cameras) if plan.was_filming(setup)
    )
    return record | {
        "status": "complete" if gave_metres or not plan.needs_metres else "incomplete",
        "published": True,
        "cameras": cameras,
        "summary": {
            "start": span.start,
            "end": round(tally.end, 3),
            "ids": len(sides),
            "people": tally.usual_people,
            "teams": teams,
        },
        "timings": record["timings"] | {"wall_s": round(seconds, 2), "match_s": round(covered, 2)},
        "warnings": record["warnings"] + warnings_after(plan, outcome, cameras),
    }


def _camera(entry: Camera, setup: CameraSetup, first: bool) -> dict[str, Any]:
    registration = setup.registration
    return {
        "offset": 0.0 if entry.offset is None and (first or registration) else entry.offset,
        "drift": 0.0,
        "size": setup.source.size,
        "calibration_error_m": registration and registration.error and round(registration.error, 3),
        "rejected_points": registration.rejected if registration else [],
        "position": registration and registration.camera.position.round(2).tolist(),
        "gaps": [],
    }
