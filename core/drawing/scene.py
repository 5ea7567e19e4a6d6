"""What `touchline render` is asked to show, checked against the result."""

import math
from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from ..errors import InputError
from ..match.timeline import Span
from ..store import Result
from .dots import Labels, Look
from .palette import team_colours
from .who import Who

Frames = Iterator[tuple[float, np.ndarray]]  # Each picture, with its seconds from the start.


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


class Scene:
    def __init__(self, result: Result, selection: Selection) -> None:
        if not result.is_published:
            raise InputError("this result has not finished, so there is nothing to draw")
        self.result, self.selection, self._whole = result, selection, result.extent().span
        colours = team_colours(result.record, {"a": selection.colour_a, "b": selection.colour_b})
        self.look, self.who = Look(colours, selection.labels, result.names), Who(selection.team, selection.id)
        self.span = self._whole.cut_to(selection.span)
        self._check()

    def moment(self) -> Span:
        """A span whose first tick or frame is the one nearest the picture's time."""
        tick, time = 1 / self.result.match.rate, self.selection.time
        time = min(sum(self.span) / 2 if time is None else time, self._whole.end - tick)
        return Span(time - tick / 2, time + 1)

    def _check(self) -> None:
        (first, end), time, person = self._whole, self.selection.time, self.selection.id
        if self.span.start >= self.span.end or not (time is None or first <= time <= end):
            raise InputError(f"that time is outside the result, which runs from {first:g} to {end:g} s")
        if time is not None and time < self.span.start:
            raise InputError("--time is before --start")
        if person is not None and not self.result.has_id(person):
            raise InputError(f"this result has no id {person}")
