"""What a user should know about the quality of a result."""

from typing import TYPE_CHECKING, Any

from ..core.pitch.registration import Registration
from ..core.setup import CameraSetup
from .plan import Plan

if TYPE_CHECKING:
    from ..actors.finishing import Finished

POOR_CALIBRATION = 1.0
MOST_PEOPLE = 28


def warnings_before(plan: Plan) -> list[str]:
    return plan.notes + [f"camera {camera.name}: {text}" for camera in plan.cameras for text in about_camera(camera)]


def about_camera(setup: CameraSetup) -> list[str]:
    return about_registration(setup.registration) if setup.registration else [f"gave no metres, since {setup.refusal}"]


def about_registration(registration: Registration) -> list[str]:
    found = [registration.remark] if registration.remark else []
    if registration.rejected:
        found.append(f"left out wrong points in data rows {', '.join(map(str, registration.rejected))}")
    if registration.error is None:
        found.append("four points can be neither checked nor trusted to show the lens; add more")
    elif registration.error > POOR_CALIBRATION:
        found.append(f"its points are off by {registration.error:.1f} m; check them and the pitch's size")
    return found


def is_due(camera: dict[str, Any], plan: Plan) -> bool:
    """Whether tracks are expected of a camera, given as in `run.json`."""
    start = camera["start"] or 0
    return not camera.get("removed") and plan.covers(start, start if camera["end"] is None else camera["end"])


def gave_metres(cameras: dict[str, dict[str, Any]], plan: Plan) -> bool:
    due = [camera for camera in cameras.values() if is_due(camera, plan)]
    play_was_elsewhere = _has_zones(plan) and any(camera["boxes"] for camera in due)
    return all(camera["footprint"] and (camera["boxes"] or play_was_elsewhere) for camera in due)


def _has_zones(plan: Plan) -> bool:
    return plan.settings.tracker != "pitch"


def warnings_after(plan: Plan, finished: "Finished", cameras: dict[str, dict[str, Any]]) -> list[str]:
    found = list(finished.notes)
    for name, camera in cameras.items():
        if gaps := camera["gaps"]:
            seconds = sum(gap["end"] - gap["start"] for gap in gaps)
            found.append(
                f"camera {name}: {seconds:.1f} s could not be read; the first gap is at {gaps[0]['start']:.1f} s"
            )
        if camera["start"] is None:
            found.append(f"camera {name}: no picture ever came")
        elif not camera["boxes"] and is_due(camera, plan):
            cause = " in its zone" if _has_zones(plan) else ", so it gave no metres"
            found.append(f"camera {name}: nobody was tracked{cause if camera['footprint'] else ''}")
        if camera["gpu"] and camera["device"] == "cpu":
            found.append(f"camera {name}: ran on the CPU, since its GPU needs the 'torch' extra with CUDA")
    if finished.teams is None and any(camera.source for camera in plan.match.cameras):
        found.append("no two kits stood out, so nobody has a team")
    if finished.tally.usual_people > MOST_PEOPLE:
        found.append(f"{finished.tally.usual_people} people are tracked at a time; check the offsets and points")
    return found
