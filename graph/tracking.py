"""The recorded cameras' branch of the dataflow: the pump that moves windows through its actors."""

import math
from collections import deque
from collections.abc import Callable
from dataclasses import dataclass, field, replace
from typing import Any, NamedTuple

import ray

from ..actors.camera import CameraActor
from ..actors.finishing import Finished
from ..actors.fusion import FusionActor
from ..actors.teams import TeamActor
from ..core.observations import WINDOW, window_of
from ..core.pipelines import pipeline_for
from ..core.store.work import Work
from .crew import Crew, is_loss
from .journal import Journal
from .nodes import detection_for
from .plan import Plan
from .seating import seat_cameras
from .shares import threads_each
from .splitting import Helpers

# Ray has no back-pressure of its own. No camera gets further than this ahead of fusion.
WINDOWS_IN_FLIGHT = 6
WINDOWS_A_CHECKPOINT = 12
# With no checkpoint between them, so many losses mean that the work itself kills its process.
MOST_LOSSES = 5
FUSION, TEAMS = "fusion", "teams"


@dataclass(frozen=True)
class Tracked:
    finished: Finished = field(default_factory=Finished)
    placements: list[dict[str, Any]] = field(default_factory=list)


class Checkpoint(NamedTuple):
    """Each actor's state before a window. Calls run in order, so the states belong together."""

    window: int
    states: list[Any]


class Tracking:
    def __init__(self, plan: Plan, work: Work, journal: Journal, crew: Crew) -> None:
        self._plan, self._work, self._journal, self._crew = plan, work, journal, crew
        earliest = min(camera.source.span[0] for camera in plan.cameras)
        self._first_window = window_of(max(plan.settings.span.start, earliest))
        self._checkpoint = Checkpoint(self._first_window, [None] * (len(plan.cameras) + 2))
        self._helpers, self._losses = Helpers(plan, work), 0
        self._detection = detection_for(plan.settings)
        if not self._helpers.have_use(self._first_window):
            filming, free = sum(bool(each.regions) for each in plan.cameras), ray.available_resources().get("CPU", 0)
            self._detection = replace(self._detection, threads=threads_each(filming, free))
        self.share_done, self.is_seating = 0.0, False

    def run(self, on_step: Callable[[], None]) -> Tracked:
        """Run to the end and stage the tables. After a loss, all actors go back to the last checkpoint."""
        while True:
            try:
                return self._attempt(on_step)
            except ray.exceptions.RayError as error:
                self._losses += 1
                if not is_loss(error) or self._losses > MOST_LOSSES:
                    raise
                self._journal.count("recoveries")
                self._crew.forget_the_dead()

    def stop(self) -> None:
        self._helpers.stop()

    def _attempt(self, on_step: Callable[[], None]) -> Tracked:
        plan, crew, (window, states) = self._plan, self._crew, self._checkpoint
        pipeline = pipeline_for(plan.settings.tracker, [camera.model for camera in plan.cameras], plan.match.pitch)
        fusion, teams = crew.hire_nearby(FUSION, FusionActor), crew.hire_nearby(TEAMS, TeamActor)
        begun = [
            fusion.begin.remote(plan.match, self._work, plan.settings.span, self._first_window, states[-2], pipeline),
            teams.begin.remote(plan.match, states[-1], pipeline),
        ]
        filming = {index: bool(camera.regions) for index, camera in enumerate(plan.cameras)}
        self.is_seating = True
        seat_cameras(crew, CameraActor, filming, plan.settings, on_step)
        self.is_seating = False
        placements = ray.get(
            [
                crew[index].begin.remote(
                    index, setup, plan.match.pitch, self._detection, self._work, states[index], pipeline
                )
                for index, setup in enumerate(plan.cameras)
            ]
        )
        end = self._pump(window, begun, any(each["gpu"] for each in placements), on_step)
        self._journal.count("time_splits", self._helpers.pieces)
        for index, setup in enumerate(plan.cameras):
            for note in ray.get(crew[index].movements.remote()):
                self._journal.warn(f"camera {setup.name}: {note}")
        return Tracked(ray.get(fusion.finish.remote(teams.finish.remote(), range(self._first_window, end))), placements)

    def _pump(self, window: int, begun: list[Any], on_gpu: bool, on_step: Callable[[], None]) -> int:
        """Gives the window after the last."""
        span, reached = self._plan.settings.span, -math.inf
        in_flight: deque[tuple[Any, Any, Checkpoint | None]] = deque()
        while reached < span.end:
            while len(in_flight) < WINDOWS_IN_FLIGHT and window * WINDOW < span.end:
                in_flight.append(self._submit(window))
                window += 1
            ray.get(begun)
            self._helpers.top_up(window - len(in_flight), self._detection, on_gpu)
            if ray.wait([in_flight[0][0]], timeout=1)[0]:
                reached = self._take(*in_flight.popleft())
                length = max(self._plan.expected_end - span.start, WINDOW / 1000)
                self.share_done = max(min((reached - span.start) / length, 1), self.share_done)
            on_step()
        return window

    def _submit(self, window: int) -> tuple[Any, Any, Checkpoint | None]:
        cameras = [self._crew[index] for index in range(len(self._plan.cameras))]
        fusion, teams = self._crew[FUSION], self._crew[TEAMS]
        # Batches pass from actor to actor by reference; the driver sees only the watermark.
        batches = [camera.observe.remote(window) for camera in cameras]
        model = teams.feed.remote(*batches)
        fed = fusion.feed.remote(model, *batches)
        if (window + 1 - self._first_window) % WINDOWS_A_CHECKPOINT:
            return fed, model, None
        return fed, model, Checkpoint(window + 1, [actor.state.remote() for actor in (*cameras, fusion, teams)])

    def _take(self, fed: Any, model: Any, checkpoint: Checkpoint | None) -> float:
        reached, gaps = ray.get(fed)
        for camera, start, end in gaps:
            self._journal.note_gap(self._plan.cameras[camera].name, start, end)
        self._journal.note_teams(ray.get(model))
        self._journal.save()
        if checkpoint and math.isfinite(reached):
            self._checkpoint, self._losses = checkpoint._replace(states=ray.get(checkpoint.states)), 0
        return reached
