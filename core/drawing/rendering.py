"""`touchline render`: a view of a result as a picture or a video."""

import math
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from ..broadcast.reel import cut_reel
from ..errors import InputError
from ..match.timeline import Span
from ..media.reader import Frame, read
from ..media.recording import Recording
from ..media.writer import PICTURE_SUFFIXES, VIDEO_SUFFIXES, write_picture, write_video
from ..setup import open_source
from ..store import Result
from .camera_view import draw_boxes
from .palette import team_colours
from .plan_view import PlanView

TRAIL_SECONDS = 4.0
PLAN_WIDTH = 1280
# Rows are read this many seconds at a time, so that a whole match needs no more memory than a minute.
PIECE = 60.0

Frames = Iterator[tuple[float, np.ndarray]]


@dataclass(frozen=True)
class Selection:
    time: float | None = None  # Of a picture; by default the middle.
    start: float | None = None
    end: float | None = None
    team: str | None = None
    id: int | None = None
    camera: str | None = None
    width: int | None = None
    top: int | None = None  # Of the highlights.

    @property
    def span(self) -> Span:
        return Span(self.start or 0, math.inf if self.end is None else self.end)


def render(result: Result, view: str, out: Path, selection: Selection) -> None:
    if view == "highlights":
        cut_reel(result, out, selection.span, selection.top, selection.width)
        return
    is_video = out.suffix.lower() in VIDEO_SUFFIXES
    if not is_video and out.suffix.lower() not in PICTURE_SUFFIXES:
        raise InputError(f"--out must end in one of {', '.join(PICTURE_SUFFIXES + VIDEO_SUFFIXES)}")
    if view == "heatmap" and is_video:
        raise InputError("a heat map is one picture; end --out in .png or .jpg")
    renderer = _Renderer(result, selection)
    if view == "heatmap":
        write_picture(out, renderer.heatmap())
        return
    span = renderer.span if is_video else renderer.moment()
    fps, frames = (
        renderer.camera(span) if view == "camera" else (result.match.rate, renderer.plan(span, view == "trails"))
    )
    if is_video:
        write_video(out, frames, fps)
    elif first := next(frames, None):
        write_picture(out, first[1])
    else:
        raise InputError(f"nothing was filmed at {span.start:g} s")


class _Renderer:
    def __init__(self, result: Result, selection: Selection) -> None:
        if not result.record["published"]:
            raise InputError("this result has not finished, so there is nothing to draw")
        self._result, self._selection = result, selection
        self._colours = team_colours(result.record)
        whole = Span(result.record["summary"]["start"], result.record["summary"]["end"])
        self.span = Span(max(whole.start, selection.span.start), min(whole.end, selection.span.end))
        if self.span.start >= self.span.end or not (
            selection.time is None or whole.start <= selection.time <= whole.end
        ):
            raise InputError(f"that time is outside the result, which runs from {whole.start:g} to {whole.end:g} s")
        if selection.id is not None and selection.id > result.record["summary"]["ids"]:
            raise InputError(f"this result has no id {selection.id}")

    def moment(self) -> Span:
        """A span whose first tick or frame is the one nearest the picture's time."""
        tick, time = 1 / self._result.match.rate, self._selection.time
        time = min(sum(self.span) / 2 if time is None else time, self._result.record["summary"]["end"] - tick)
        return Span(time - tick / 2, time + 1)

    def heatmap(self) -> np.ndarray:
        playing = pc.field("period").is_valid() & pc.field("role").isin(["player", "goalkeeper"])
        return self._plan_view().heatmap(self._tracks(piece).filter(playing) for piece in _pieces(self.span))

    def plan(self, span: Span, with_trails: bool) -> Frames:
        view, rate = self._plan_view(), self._result.match.rate
        for piece in _pieces(span):
            rows = self._tracks(Span(piece.start - TRAIL_SECONDS, piece.end))
            frames = rows["frame"].to_numpy()
            for tick in range(*(math.ceil(edge * rate - 1e-6) for edge in piece)):
                oldest, first, end = np.searchsorted(frames, [tick - TRAIL_SECONDS * rate, tick, tick + 1])
                now = rows[first:end]
                yield (
                    tick / rate - span.start,
                    view.trails(now, rows[oldest:end]) if with_trails else view.positions(now),
                )

    def camera(self, span: Span) -> tuple[float, Frames]:
        filming = [each.name for each in self._result.match.cameras if each.source]
        camera = self._result.camera(self._selection.camera or next(iter(filming), None))
        if camera.source is None:
            raise InputError(f"camera {camera.name} gave boxes only, so it has no picture to draw on")
        recording = open_source(camera, Path(self._result.record["folder"]))
        assert isinstance(recording, Recording)
        return 1 / recording.files[0].interval, self._boxed(camera.name, recording, span)

    def _boxed(self, camera: str, recording: Recording, span: Span) -> Frames:
        shrink = recording.size[0] / (self._selection.width or recording.size[0])
        loaded_until = -math.inf
        for frame in read(recording, span.start, threads=0):
            if not isinstance(frame, Frame) or frame.picture is None:
                continue
            if frame.time >= span.end - 1e-6:
                return
            if frame.time >= loaded_until:
                loaded_until = frame.time + PIECE
                boxes = self._chosen(self._result.boxes(camera, frame.time - 1, loaded_until + 1))
            picture = frame.picture.crop(0, 0, *recording.size, shrink)
            draw_boxes(picture, boxes.filter(pc.field("frame") == frame.number), self._colours, 1 / shrink)
            yield frame.time - span.start, picture

    def _plan_view(self) -> PlanView:
        if not self._result.record["summary"]["people"]:
            raise InputError("this result has no tracks in metres; only --view camera can be drawn")
        return PlanView(self._result.match.pitch, self._selection.width or PLAN_WIDTH, self._colours)

    def _tracks(self, span: Span) -> pa.Table:
        return self._chosen(self._result.tracks(span.start - 1e-6, span.end - 1e-6))

    def _chosen(self, rows: pa.Table) -> pa.Table:
        for column, wanted in (("team", self._selection.team), ("id", self._selection.id)):
            rows = rows if wanted is None else rows.filter(pc.field(column) == wanted)
        return rows


def _pieces(span: Span) -> Iterator[Span]:
    return (Span(start, min(start + PIECE, span.end)) for start in np.arange(span.start, span.end, PIECE).tolist())
