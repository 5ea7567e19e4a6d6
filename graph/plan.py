"""Everything about a run that can be checked and settled before Ray starts."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from os import PathLike, fspath
from pathlib import Path

from ..core.broadcast.chunks import Models, choose_models
from ..core.broadcast.feed import FeedFile, open_feed
from ..core.deepsort.checks import check_looks
from ..core.detection.choice import cuda_works
from ..core.errors import InputError
from ..core.live.sources import Feeds, live_feeds, without_addresses
from ..core.match.locations import AnyPath, locate
from ..core.match.spec import Match, load_match, match_of_broadcast, match_of_videos
from ..core.setup import CameraSetup, set_up
from .settings import Location, Settings


@dataclass(frozen=True)
class Plan:
    match: Match
    folder: AnyPath  # What the match's paths are relative to.
    needs_metres: bool  # A match file promises tracks; bare videos do not.
    settings: Settings
    cameras: list[CameraSetup]
    feed: list[FeedFile]
    models: Models | None  # For the feed.
    notes: list[str] = field(default_factory=list)  # Warnings from the look at the sources.
    live: Feeds | None = None  # In place of `cameras` and `feed`.

    @property
    def spans(self) -> list[tuple[float, float]]:
        """Of the cameras, or of the feed where there are none."""
        return [camera.source.span for camera in self.cameras] or [
            (file.start, file.start + file.duration) for file in self.feed
        ]

    @property
    def expected_end(self) -> float:
        return min(self.settings.span.end, max(end for _, end in self.spans))

    def covers(self, start: float, end: float) -> bool:
        """Whether a source has anything in the time asked for. A file that declares no length may."""
        span = self.settings.span
        return start < span.end and (end > span.start or end == start)


def plan_match(inputs: Location | Sequence[Location], settings: Settings) -> Plan:
    given = _listed(inputs)
    if not any(each.lower().endswith(".toml") for each in given):
        return _plan(match_of_videos(given), Path(), False, settings)
    if len(given) > 1:
        raise InputError("give either one match file or videos, not both")
    path = locate(given[0])
    return _plan(load_match(path), path.parent, True, settings)


def plan_broadcast(source: Location | Sequence[Location], settings: Settings) -> Plan:
    return _plan(match_of_broadcast(_listed(source)), Path(), False, settings)


def check_local_device(plan: Plan) -> None:
    """A cluster's GPUs, or those of a Ray that the caller started, are known only once it is joined."""
    import ray

    wanted = plan.settings.device == "cuda" and any(camera.source for camera in plan.match.cameras)
    if wanted and not ray.is_initialized() and not cuda_works():
        raise InputError("--device cuda: this machine has no CUDA device, or lacks the 'torch' extra")


def _listed(inputs: Location | Sequence[Location]) -> list[str]:
    return [fspath(each) for each in ([inputs] if isinstance(inputs, str | PathLike) else inputs)]


def _plan(match: Match, folder: AnyPath, needs_metres: bool, settings: Settings) -> Plan:
    settings.check()
    folder = folder.absolute()
    if match.broadcast and settings.sound_track is not None:
        chosen = match.broadcast.model_copy(update={"sound_track": settings.sound_track})
        match = match.model_copy(update={"broadcast": chosen})
    if feeds := live_feeds(match, folder):
        if settings.tracker != "pitch":
            raise InputError(f"--tracker {settings.tracker} is for recordings, not live feeds")
        models = choose_models(settings.sound_model, settings.replay_model) if feeds.programme else None
        return Plan(without_addresses(match), folder, needs_metres, settings, [], [], models, live=feeds)
    if settings.record:
        raise InputError("--record is for live feeds, and this match has none")
    filmed = {camera.name: camera.source is not None for camera in match.cameras}
    notes = check_looks(settings.tracker, bool(settings.reid), filmed)
    cameras = [set_up(camera, match.pitch, folder) for camera in match.cameras]
    feed = open_feed(match.broadcast, folder) if match.broadcast else []
    models = choose_models(settings.sound_model, settings.replay_model) if feed else None
    return Plan(match, folder, needs_metres, settings, cameras, feed, models, notes)


def check_clock(plan: Plan) -> None:
    if not any(plan.covers(*span) for span in plan.spans):
        first, last = min(start for start, _ in plan.spans), max(end for _, end in plan.spans)
        raise InputError(f"nothing was recorded in the time asked for; the sources cover {first:g} to {last:g} s")
