"""What a run's result depends on, and which stored work still serves it."""

import math
from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import Any

from ..core.detection.regions import Region
from ..core.match.locations import AnyPath
from ..core.media.recording import Recording
from ..core.observations import OBSERVATION_VERSION
from ..core.setup import CameraSetup
from ..core.store.fingerprint import LEFT_OUT, digest, file_digest
from ..core.store.folder import Folder
from ..core.store.layout import FORMAT, OBSERVATIONS, REGIONS, WORK
from ..core.store.work import Work
from .plan import Plan
from .settings import Settings

Digester = Callable[[AnyPath], str]
SAMPLED = partial(file_digest, whole=False)
EXAMINED_WITH = ("broadcast source", "sound track", "sound model", "replay model")


def fingerprint_of(plan: Plan, video_digest: Digester = SAMPLED) -> dict[str, str]:
    """A digest of each part, under the name by which a change is reported."""
    parts = match_parts(plan) | _camera_parts(plan, video_digest) | _broadcast_parts(plan, video_digest)
    parts[LEFT_OUT] = [each and each.offset is None for each in (*plan.match.cameras, plan.match.broadcast)][1:]
    return {name: digest(value) for name, value in parts.items()}


def match_parts(plan: Plan) -> dict[str, Any]:
    span, parts = plan.settings.span, plan.match.model_dump(exclude={"cameras", "broadcast"})
    return parts | {"start and end": [float(span.start), math.isfinite(span.end) and float(span.end)]}


def detector_parts(settings: Settings) -> dict[str, Any]:
    parts = {
        "detector": file_digest(settings.weights),
        "detect rate": settings.detect_rate and float(settings.detect_rate),
    }
    if settings.number_model:
        parts["number model"] = file_digest(settings.number_model)
    if settings.reid:
        parts["reid"] = settings.reid.digest
    return parts


def adopt_observations(plan: Plan, fingerprint: dict[str, str], result: Folder) -> tuple[Plan, Work]:
    """Point each source at stored observations that still serve it, or at a new place for them."""
    stored = result / WORK / OBSERVATIONS
    cameras, keys = [], []
    for camera in plan.cameras:
        parts = [f"camera {camera.name} source", "detector", "detect rate", "number model", "reid"]
        moment = (camera.registration and camera.registration.moment) or 0  # Stored sways count from it.
        stem = digest([OBSERVATION_VERSION, camera.name, _timing(camera), moment, *map(fingerprint.get, parts)])
        for key in (name for name in stored.names() if name.startswith(stem)):
            regions = [Region(*region) for region in (stored / key).read_json(REGIONS) or []]
            if camera.suited_by(regions, plan.match.pitch):
                camera = replace(camera, regions=regions)
                break
        keys.append(f"{stem}-{digest(camera.regions)}")
        (stored / keys[-1]).write_json(REGIONS, camera.regions)
        cameras.append(camera)
    keys.append(digest([FORMAT, *map(fingerprint.get, EXAMINED_WITH)]))
    return replace(plan, cameras=cameras), Work(result, digest([OBSERVATION_VERSION, fingerprint]), keys)


def _camera_parts(plan: Plan, video_digest: Digester) -> dict[str, Any]:
    parts: dict[str, Any] = {"list of cameras": [camera.name for camera in plan.cameras]}
    for entry, camera in zip(plan.match.cameras, plan.cameras, strict=True):
        source = camera.source
        files = list(map(video_digest if isinstance(source, Recording) else file_digest, camera.paths))
        parts[f"camera {camera.name} source"] = [files, source.size]
        parts[f"camera {camera.name} offset"] = _timing(camera)
        if entry.drift is not None:
            parts[f"camera {camera.name} drift"] = entry.drift
        parts[f"camera {camera.name} points"] = camera.registration and camera.registration.points.tolist()
    if plan.cameras and plan.settings.tracker != "pitch":
        parts["tracker"] = plan.settings.tracker
    return parts | (detector_parts(plan.settings) if any(camera.regions for camera in plan.cameras) else {})


def _timing(camera: CameraSetup) -> list[Any]:
    source = camera.source
    if not isinstance(source, Recording):
        return [source.offset, source.fps]
    return [*source.starts, {"drift": source.drift}] if source.drift else source.starts


def _broadcast_parts(plan: Plan, video_digest: Digester) -> dict[str, Any]:
    if not plan.models:
        return {}
    files = [video_digest(file.path) for file in plan.feed]
    tracks = [file.sound and file.sound.number for file in plan.feed]
    examined = dict(zip(EXAMINED_WITH, [files, tracks, *map(file_digest, plan.models)], strict=True))
    return examined | {"broadcast offset": [file.start for file in plan.feed]}
