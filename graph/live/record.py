"""What a live match's `run.json` starts with, and what its result depends on."""

from typing import Any

from ...core.match.spec import Camera
from ...core.store.fingerprint import digest, file_digest
from ..plan import Plan
from ..reuse import detector_parts, match_parts

# Until a camera has sent a picture.
USUAL_SIZE = (1920, 1080)


def live_fingerprint(plan: Plan) -> dict[str, str]:
    """Of an address, only the host counts: a new password is the same match, and cannot be guessed from a digest."""
    assert plan.live
    parts = match_parts(plan) | {"list of cameras": [camera.name for camera in plan.live.cameras]}
    for camera in plan.live.cameras:
        parts[f"camera {camera.name} source"] = [camera.address.host, camera.size]
        parts[f"camera {camera.name} offset"] = camera.offset
        parts[f"camera {camera.name} points"] = None if camera.points is None else camera.points.tolist()
    if plan.live.programme and plan.match.broadcast and plan.models:
        parts["broadcast source"] = [plan.live.programme.host, plan.match.broadcast.model_dump(exclude={"source"})]
        parts["sound model"], parts["replay model"] = map(file_digest, plan.models)
    return {name: digest(value) for name, value in (parts | detector_parts(plan.settings)).items()}


def unseen_camera(entry: Camera) -> dict[str, Any]:
    return {
        "offset": entry.offset or 0.0,
        "drift": 0.0,
        "size": entry.size or USUAL_SIZE,
        "calibration_error_m": None,
        "rejected_points": [],
        "position": None,
        "footprint": [],
        "start": None,
        "end": None,
        "gaps": [],
        "device": "cpu",
        "gpu": None,
    }
