"""Everything about a run that can be checked and settled before Ray starts."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace
from os import PathLike, fspath
from pathlib import Path

from ..core.detection.choice import check_weights
from ..core.detection.regions import Region
from ..core.errors import InputError
from ..core.match.locations import local_path
from ..core.match.spec import Match, load_match, match_of_videos
from ..core.match.timeline import Span
from ..core.media.recording import Recording
from ..core.setup import CameraSetup, set_up
from ..core.store.fingerprint import digest, file_digest
from ..core.store.folder import Folder
from ..core.store.layout import FORMAT, OBSERVATIONS, REGIONS, WORK
from ..core.store.work import Work

Location = str | PathLike[str]


@dataclass(frozen=True)
class Settings:
    weights: Path
    detect_rate: float | None  # None searches every frame.
    device: str
    span: Span

    def check(self) -> None:
        if self.detect_rate is not None and not 2 <= self.detect_rate <= 1000:
            raise InputError("--detect-rate must be from 2 to 1000 a second, or 'all'")
        if self.device not in ("auto", "cpu", "cuda"):
            raise InputError(f"--device must be auto, cpu or cuda, not {self.device!r}")
        if not 0 <= self.span.start < self.span.end:
            raise InputError("--start must be 0 or more, and --end must be after it")
        check_weights(self.weights)


@dataclass(frozen=True)
class Plan:
    match: Match
    folder: Path  # What the match's paths are relative to.
    needs_metres: bool  # A match file promises tracks; bare videos do not.
    settings: Settings
    cameras: list[CameraSetup]
    fingerprint: dict[str, str]

    @property
    def expected_end(self) -> float:
        return min(self.settings.span.end, max(camera.source.span[1] for camera in self.cameras))

    def was_filming(self, camera: CameraSetup) -> bool:
        """Whether the camera has anything in the time asked for. A file that declares no length may."""
        (start, end), span = camera.source.span, self.settings.span
        return start < span.end and (end > span.start or end == start)


def make_plan(inputs: Location | Sequence[Location], settings: Settings) -> Plan:
    settings.check()
    given = [fspath(each) for each in ([inputs] if isinstance(inputs, str | PathLike) else inputs)]
    from_file = any(each.lower().endswith(".toml") for each in given)
    if from_file and len(given) > 1:
        raise InputError("give either one match file or videos, not both")
    match = load_match(local_path(given[0])) if from_file else match_of_videos(given)
    folder = (local_path(given[0]).parent if from_file else Path()).absolute()
    cameras = [set_up(camera, match.pitch, folder) for camera in match.cameras]
    plan = Plan(match, folder, from_file, settings, cameras, _fingerprint(match, cameras, settings))
    _check_clock(plan)
    return plan


def adopt_observations(plan: Plan, result: Folder) -> tuple[Plan, Work]:
    """Point each camera at stored observations that still serve it, or at a new place for them."""
    stored = result / WORK / OBSERVATIONS
    cameras, keys = [], []
    for camera in plan.cameras:
        parts = [f"camera {camera.name} source", f"camera {camera.name} offset", "detector", "detect rate"]
        stem = digest([FORMAT, camera.name, *(plan.fingerprint.get(part) for part in parts)])
        for key in (name for name in stored.names() if name.startswith(stem)):
            regions = [Region(*region) for region in (stored / key).read_json(REGIONS) or []]
            if camera.suited_by(regions, plan.match.pitch):
                camera = replace(camera, regions=regions)
                break
        keys.append(f"{stem}-{digest(camera.regions)}")
        (stored / keys[-1]).write_json(REGIONS, camera.regions)
        cameras.append(camera)
    return replace(plan, cameras=cameras), Work(result, digest(plan.fingerprint), keys)


def _check_clock(plan: Plan) -> None:
    match = plan.match
    fused = [entry for entry in match.cameras if entry.points]
    for entry in fused if len(fused) > 1 else []:
        if entry.offset is None and entry is not match.cameras[0]:
            raise InputError(
                f"camera {entry.name}: supply 'offset', the match time in seconds of its first frame "
                f"(0 if it started with {match.cameras[0].name})"
            )
    if not any(map(plan.was_filming, plan.cameras)):
        starts, ends = zip(*(camera.source.span for camera in plan.cameras), strict=True)
        first, last = min(starts), max(ends)
        raise InputError(f"nothing was filmed in the time asked for; the cameras cover {first:g} to {last:g} s")


def _fingerprint(match: Match, cameras: list[CameraSetup], settings: Settings) -> dict[str, str]:
    parts = match.model_dump(exclude={"cameras", "broadcast"})
    parts["start and end"] = [float(settings.span.start), math.isfinite(settings.span.end) and float(settings.span.end)]
    parts["list of cameras"] = [camera.name for camera in cameras]
    for camera in cameras:
        source = camera.source
        is_video = isinstance(source, Recording)
        files = [file_digest(path, whole=not is_video) for path in camera.paths]
        timing = source.starts if isinstance(source, Recording) else [source.offset, source.fps]
        parts[f"camera {camera.name} source"] = [files, source.size]
        parts[f"camera {camera.name} offset"] = timing
        parts[f"camera {camera.name} points"] = camera.registration and camera.registration.points.tolist()
    if any(camera.regions for camera in cameras):
        parts["detector"] = file_digest(settings.weights)
        parts["detect rate"] = settings.detect_rate and float(settings.detect_rate)
    return {name: digest(value) for name, value in parts.items()}
