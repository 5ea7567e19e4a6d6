"""The content of `run.json`."""

from datetime import UTC, datetime
from importlib.metadata import version
from typing import TYPE_CHECKING, Any

import pyarrow as pa

from ..core.broadcast.feed import FeedFile
from ..core.broadcast.tables import counts_of
from ..core.drawing.palette import to_hex
from ..core.match.spec import Camera, Pitch
from ..core.pitch.coverage import footprint
from ..core.pitch.registration import Registration
from ..core.setup import CameraSetup
from ..core.store.layout import FORMAT
from ..core.teams.model import TEAM_KEYS
from .plan import Plan
from .warnings import gave_metres, warnings_after, warnings_before

if TYPE_CHECKING:
    from ..actors.finishing import Finished
    from .dataflow import Outcome

LOCATIONS = ("source", "detections", "points")


def opening_record(plan: Plan, generation: str, fingerprint: dict[str, str]) -> dict[str, Any]:
    return {
        "format": FORMAT,
        "status": "running",
        "published": False,
        "touchline": version("touchline"),
        "match": plan.match.model_dump(mode="json", exclude_none=True),
        "folder": str(plan.folder),
        "settings": plan.settings.describe(),
        "cameras": {
            setup.name: _camera(entry, setup, plan)
            for entry, setup in zip(plan.match.cameras, plan.cameras, strict=bool(plan.cameras))
        },
        "broadcast": None,
        "timings": {"started": datetime.now(UTC).isoformat(timespec="seconds")},
        "warnings": warnings_before(plan),
        "generation": generation,
        "fingerprint": fingerprint,
    }


def closing_record(
    record: dict[str, Any], plan: Plan, outcome: "Outcome", events: pa.Table, seconds: float
) -> dict[str, Any]:
    finished, indexed, span = outcome.tracked.finished, outcome.indexed, plan.settings.span
    cameras = {
        name: camera | outcome.tracked.placements[index] | {"boxes": finished.tally.boxes[index]}
        for index, (name, camera) in enumerate(record["cameras"].items())
    }
    end = min(max(indexed.ends), span.end) if indexed and not cameras else finished.tally.end
    files = list(map(_feed_file, outcome.feed, indexed.ends if indexed else []))
    return record | {
        "status": "complete" if gave_metres(cameras, plan) or not plan.needs_metres else "incomplete",
        "published": True,
        "match": outcome.match.model_dump(mode="json", exclude_none=True),
        "cameras": cameras,
        "broadcast": indexed and {"files": files, "counts": counts_of(indexed, events)},
        "summary": {"start": span.start, "end": round(end, 3), **_people(finished)},
        "timings": record["timings"] | {"wall_s": round(seconds, 2), "match_s": round(max(end - span.start, 0), 2)},
        "warnings": record["warnings"] + warnings_after(plan, finished, cameras) + (indexed.notes if indexed else []),
    }


def relocated(stored: dict[str, Any], given: dict[str, Any]) -> dict[str, Any]:
    """A finished result's match, with all that was found, and with its files where the given match has them."""

    def moved(entry: dict[str, Any], to: dict[str, Any]) -> dict[str, Any]:
        return entry | {key: to[key] for key in LOCATIONS if key in to}

    match = stored | {"cameras": list(map(moved, stored["cameras"], given["cameras"]))}
    return match | ({"broadcast": moved(stored["broadcast"], given["broadcast"])} if "broadcast" in given else {})


def _people(finished: "Finished") -> dict[str, Any]:
    sides = list(finished.tally.teams.values())
    teams = {
        key: {"ids": sides.count(side), "shirt": to_hex(finished.teams.shirts[side])}
        for side, key in enumerate(TEAM_KEYS)
        if finished.teams
    }
    return {"ids": len(sides), "people": finished.tally.usual_people, "teams": teams}


def _feed_file(file: FeedFile, end: float) -> dict[str, Any]:
    return {
        "name": file.path.name,
        "start": file.start,
        "end": end,
        "fps": file.video and 1 / file.video.interval,
        "timecode": file.video and file.video.timecode,
        "sound_track": file.sound and file.sound.number,
    }


def placement(registration: Registration | None, size: tuple[int, int], pitch: Pitch) -> dict[str, Any]:
    """Where a camera stands, and what it sees."""
    return {
        "size": size,
        "calibration_error_m": registration and registration.error and round(registration.error, 3),
        "rejected_points": registration.rejected if registration else [],
        "position": registration and registration.camera.origin.round(2).tolist(),
        "footprint": footprint(registration.camera, pitch) if registration else [],
    }


def _camera(entry: Camera, setup: CameraSetup, plan: Plan) -> dict[str, Any]:
    (start, end), first = setup.source.span, entry is plan.match.cameras[0]
    return {
        "offset": 0.0 if entry.offset is None and (first or setup.registration) else entry.offset,
        "drift": entry.drift or 0.0,
        **placement(setup.registration, setup.source.size, plan.match.pitch),
        "start": round(start, 3),
        "end": round(end, 3) if end > start else None,  # A file may declare no length.
        "gaps": [],
    }
