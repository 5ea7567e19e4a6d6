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
from ..match.locations import locate
from ..match.timeline import Span
from ..media.reader import Frame, read
from ..media.recording import Recording
from ..media.writer import ALPHA_CODECS, PICTURE_SUFFIXES, VIDEO_SUFFIXES, write_alpha_video, write_picture, write_video
from ..setup import open_source
from ..store import Result
from ..store.marks import between, marks_of
from ..store.pieces import PIECE, spans_of, ticks_of
from .camera_view import draw_boxes
from .dots import Labels, Look
from .heat import Stay, heat_of
from .layers import flattened
from .palette import team_colours
from .plan_view import OPACITY, TRAIL_SECONDS, PlanView
from .who import Who

BACKDROP = (24, 18, 13)  # Behind the pitch, in files without alpha.
PLAN_WIDTH = 1280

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
    trail: float | None = None  # Seconds. By default a picture's trails reach back to `start`.
    labels: Labels = "number"
    opacity: float | None = None  # Of the grass.
    colour_a: str | None = None
    colour_b: str | None = None

    @property
    def span(self) -> Span:
        return Span(self.start or 0, math.inf if self.end is None else self.end)


def render(result: Result, view: str, out: Path, selection: Selection) -> None:
    if view == "highlights":
        cut_reel(result, out, selection.span, selection.top, selection.width)
        return
    suffix = out.suffix.lower()
    suffixes = PICTURE_SUFFIXES + VIDEO_SUFFIXES + [".webm"] * (view != "camera")
    if suffix not in suffixes:
        raise InputError(f"--out must end in one of {', '.join(suffixes)}")
    renderer = _Renderer(result, selection)
    if view == "camera":
        _render_camera(renderer, out)
    else:
        _render_plan(renderer, view, out)


def _render_camera(renderer: "_Renderer", out: Path) -> None:
    is_picture = out.suffix.lower() in PICTURE_SUFFIXES
    span = renderer.moment() if is_picture else renderer.span
    fps, frames = renderer.camera(span)
    if not is_picture:
        write_video(out, frames, fps)
    elif first := next(frames, None):
        write_picture(out, first[1])
    else:
        raise InputError(f"nothing was filmed at {span.start:g} s")


def _render_plan(renderer: "_Renderer", view: str, out: Path) -> None:
    suffix = out.suffix.lower()
    if suffix in PICTURE_SUFFIXES:
        picture = renderer.still(view)
        write_picture(out, picture if suffix == ".png" else flattened(picture, BACKDROP))
    elif suffix in ALPHA_CODECS:
        write_alpha_video(out, renderer.moving(view), renderer.rate)
    else:
        write_video(out, ((time, flattened(each, BACKDROP)) for time, each in renderer.moving(view)), renderer.rate)


class _Renderer:
    def __init__(self, result: Result, selection: Selection) -> None:
        if not result.record["published"]:
            raise InputError("this result has not finished, so there is nothing to draw")
        self._result, self._selection = result, selection
        colours = team_colours(result.record, {"a": selection.colour_a, "b": selection.colour_b})
        self._look, self._who = Look(colours, selection.labels, result.names), Who(selection.team, selection.id)
        self._pitch, self.rate = result.match.pitch, result.match.rate
        whole = result.extent().span
        self.span = Span(max(whole.start, selection.span.start), min(whole.end, selection.span.end))
        if self.span.start >= self.span.end or not (
            selection.time is None or whole.start <= selection.time <= whole.end
        ):
            raise InputError(f"that time is outside the result, which runs from {whole.start:g} to {whole.end:g} s")
        if selection.time is not None and selection.time < self.span.start:
            raise InputError("--time is before --start")
        if selection.id is not None and not result.has_id(selection.id):
            raise InputError(f"this result has no id {selection.id}")

    def moment(self) -> Span:
        """A span whose first tick or frame is the one nearest the picture's time."""
        tick, time = 1 / self._result.match.rate, self._selection.time
        time = min(sum(self.span) / 2 if time is None else time, self._result.record["summary"]["end"] - tick)
        return Span(time - tick / 2, time + 1)

    def still(self, view: str) -> np.ndarray:
        selection = self._selection
        if view == "heatmap":
            span = Span(self.span.start, self.span.end if selection.time is None else selection.time)
            stays = [Stay.of(self._marks(piece), self._pitch).summed() for piece in spans_of(span)]
            return self._plan_view().heatmap(heat_of(stays, self._who, self._pitch))
        if view == "trails" and selection.start is not None and selection.trail is None:
            last = self.span.end - 1 / self.rate if selection.time is None else selection.time
            span, trail = Span(last - 0.5 / self.rate, last + 1), max(last - self.span.start, 0)
            return next(self._people(span, trail))[1]
        return next(self._people(self.moment(), self._trail(view)))[1]

    def moving(self, view: str) -> Frames:
        return self._warming() if view == "heatmap" else self._people(self.span, self._trail(view))

    def _trail(self, view: str) -> float:
        return (self._selection.trail or TRAIL_SECONDS) if view == "trails" else 0

    def _people(self, span: Span, trail: float) -> Frames:
        view = self._plan_view()
        for tick, marks in self._ticks(span, trail):
            now, past = between(marks, tick, tick + 1), between(marks, tick - round(trail * self.rate), tick + 1)
            picture = view.trails(now, past, self._look) if trail else view.positions(now, self._look)
            yield tick / self.rate - span.start, picture

    def _warming(self) -> Frames:
        """The heat map as it builds up. It turns when the teams change ends."""
        view, heat = self._plan_view(), heat_of([], self._who, self._pitch)
        directions, period = self._result.analysis().directions[:, 0], 1
        for tick, marks in self._ticks(self.span):
            now = between(marks, tick, tick + 1)
            before, period = period, now["period"].max(initial=period)
            heat = heat if directions[period] == directions[before] else heat[::-1, ::-1]
            heat = heat + heat_of([Stay.of(now, self._pitch)], self._who, self._pitch)
            yield tick / self.rate - self.span.start, view.heatmap(heat)

    def _ticks(self, span: Span, history: float = 0) -> Iterator[tuple[int, np.ndarray]]:
        """Each tick, with marks that include it and the seconds of `history` before it."""
        for piece in spans_of(span):
            marks = self._who.shown(self._marks(Span(piece.start - history, piece.end)))
            yield from ((tick, marks) for tick in ticks_of(piece, self.rate))

    def camera(self, span: Span) -> tuple[float, Frames]:
        filming = [each.name for each in self._result.match.cameras if each.source]
        camera = self._result.camera(self._selection.camera or next(iter(filming), None))
        if camera.source is None:
            raise InputError(f"camera {camera.name} gave boxes only, so it has no picture to draw on")
        recording = open_source(camera, locate(self._result.record["folder"]))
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
                boxes, numbers = self._boxes(camera, Span(frame.time - 1, min(loaded_until, span.end) + 1))
            picture = frame.picture.crop(0, 0, *recording.size, shrink)
            draw_boxes(picture, boxes.filter(pc.field("frame") == frame.number), self._look, numbers, 1 / shrink)
            yield frame.time - span.start, picture

    def _boxes(self, camera: str, span: Span) -> tuple[pa.Table, dict[int, int]]:
        """With each id's shirt number. The ball stays with a team."""
        boxes = self._result.boxes(camera, *span, id=self._who.id)
        if self._who.team:
            boxes = boxes.filter((pc.field("team") == self._who.team) | (pc.field("role") == "ball"))
        read = self._result.tracks(*span, ["id", "number"]).drop_null().group_by(["id", "number"]).aggregate([])
        return boxes, dict(zip(*read.to_pydict().values(), strict=True))

    def _plan_view(self) -> PlanView:
        if not self._result.record["summary"]["people"]:
            raise InputError("this result has no tracks in metres, which need cameras with points")
        opacity = OPACITY if self._selection.opacity is None else self._selection.opacity
        return PlanView(self._pitch, self._selection.width or PLAN_WIDTH, opacity)

    def _marks(self, span: Span) -> np.ndarray:
        return marks_of(self._result.tracks(span.start - 1e-6, span.end - 1e-6))
