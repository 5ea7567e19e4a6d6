"""A scene from above, as one picture or tick by tick."""

from collections.abc import Iterator

import numpy as np

from ..errors import InputError
from ..match.timeline import Span
from ..store.marks import between, marks_of
from ..store.pieces import spans_of, ticks_of
from .heat import Stay, heat_of
from .plan_view import OPACITY, TRAIL_SECONDS, PlanView
from .scene import Frames, Scene

WIDTH = 1280


class PlanFrames:
    def __init__(self, scene: Scene) -> None:
        result, selection = scene.result, scene.selection
        if not result.record["summary"]["people"]:
            raise InputError("this result has no tracks in metres, since no camera was placed on the pitch")
        self._scene, self._result, self._selection = scene, result, selection
        self._span, self._look, self._who = scene.span, scene.look, scene.who
        self._pitch, self._rate = result.match.pitch, result.match.rate
        opacity = OPACITY if selection.opacity is None else selection.opacity
        self._view = PlanView(self._pitch, selection.width or WIDTH, opacity)

    def still(self, view: str) -> np.ndarray:
        selection = self._selection
        if view == "heatmap":
            span = Span(self._span.start, self._span.end if selection.time is None else selection.time)
            stays = [Stay.of(self._marks(piece), self._pitch).summed() for piece in spans_of(span)]
            return self._view.heatmap(heat_of(stays, self._who, self._pitch))
        if view == "trails" and selection.start is not None and selection.trail is None:
            last = self._span.end - 1 / self._rate if selection.time is None else selection.time
            span, trail = Span(last - 0.5 / self._rate, last + 1), max(last - self._span.start, 0)
            return next(self._people(span, trail))[1]
        return next(self._people(self._scene.moment(), self._trail(view)))[1]

    def moving(self, view: str) -> Frames:
        return self._warming() if view == "heatmap" else self._people(self._span, self._trail(view))

    def _trail(self, view: str) -> float:
        return (self._selection.trail or TRAIL_SECONDS) if view == "trails" else 0

    def _people(self, span: Span, trail: float) -> Frames:
        for tick, marks in self._ticks(span, trail):
            now, past = between(marks, tick, tick + 1), between(marks, tick - round(trail * self._rate), tick + 1)
            picture = self._view.trails(now, past, self._look) if trail else self._view.positions(now, self._look)
            yield tick / self._rate - span.start, picture

    def _warming(self) -> Frames:
        """The heat map as it builds up. It turns when the teams change ends."""
        heat = heat_of([], self._who, self._pitch)
        directions, period = self._result.analysis().directions[:, 0], 1
        for tick, marks in self._ticks(self._span):
            now = between(marks, tick, tick + 1)
            before, period = period, now["period"].max(initial=period)
            heat = heat if directions[period] == directions[before] else heat[::-1, ::-1]
            heat = heat + heat_of([Stay.of(now, self._pitch)], self._who, self._pitch)
            yield tick / self._rate - self._span.start, self._view.heatmap(heat)

    def _ticks(self, span: Span, history: float = 0) -> Iterator[tuple[int, np.ndarray]]:
        """Each tick, with marks that include it and the seconds of `history` before it."""
        for piece in spans_of(span):
            marks = self._who.shown(self._marks(Span(piece.start - history, piece.end)))
            yield from ((tick, marks) for tick in ticks_of(piece, self._rate))

    def _marks(self, span: Span) -> np.ndarray:
        return marks_of(self._result.tracks(span.start - 1e-6, span.end - 1e-6))
