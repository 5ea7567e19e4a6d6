"""The cameras' branch of the dataflow: its actors, and the pump that moves windows through them."""

import math
from collections import deque
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any

import ray

from ..actors.camera import CameraActor, Detection
from ..actors.fusion import FusionActor
from ..actors.teams import TeamActor
from ..core.errors import InputError, RunError
from ..core.observations import WINDOW, window_of
from ..core.store.work import Work
from ..core.teams.model import TeamModel
from ..core.tracking.tally import Tally
from .plan import Plan
from .shares import cpu_share, gpu_shares, threads_each

# Ray has no back-pressure of its own. No camera gets further than this ahead of fusion.
WINDOWS_IN_FLIGHT = 6
START_TIMEOUT = 300.0
OnGap = Callable[[int, float, float], None]  # A camera's index, and the start and end of its gap.


@dataclass(frozen=True)
class Tracked:
    tally: Tally = field(default_factory=Tally)
    teams: TeamModel | None = None
    placements: list[dict[str, Any]] = field(default_factory=list)


class Tracking:
    def __init__(self, plan: Plan, work: Work, on_gap: OnGap) -> None:
        self._plan, self._work, self._on_gap = plan, work, on_gap
        earliest = min(camera.source.span[0] for camera in plan.cameras)
        self._first_window = window_of(max(plan.settings.span.start, earliest))
        self._actors: list[Any] = []
        self.share_done = 0.0

    def run(self, on_step: Callable[[], None]) -> Tracked:
        """Run to the end, stage the tables and free the cores."""
        plan = self._plan
        cameras = self._start_cameras()
        fusion = self._start(FusionActor, {}, plan.match, self._work, plan.settings.span, self._first_window)
        teams = self._start(TeamActor, {}, plan.match)
        checks = [actor.check.remote() for actor in (*cameras, fusion)]
        placements = _started(checks[:-1])
        in_flight: deque[Any] = deque()
        window, reached = self._first_window, -math.inf
        while reached < plan.settings.span.end:
            while len(in_flight) < WINDOWS_IN_FLIGHT and window * WINDOW < plan.settings.span.end:
                # Batches pass from actor to actor by reference; the driver sees only the watermark.
                batches = [camera.observe.remote(window) for camera in cameras]
                in_flight.append(fusion.feed.remote(teams.feed.remote(*batches), *batches))
                window += 1
            if reached == -math.inf:
                _started(checks[-1:])
            reached, gaps = ray.get(in_flight.popleft())
            for gap in gaps:
                self._on_gap(*gap)
            start = plan.settings.span.start
            self.share_done = min((reached - start) / max(plan.expected_end - start, WINDOW / 1000), 1)
            on_step()
        model = teams.finish.remote()
        tally = fusion.finish.remote(model, range(self._first_window, window))
        tracked = Tracked(ray.get(tally), ray.get(model), placements)
        self.stop()
        return tracked

    def stop(self) -> None:
        while self._actors:
            ray.kill(self._actors.pop())

    def _start(self, actor: Any, resources: dict[str, Any], *arguments: Any) -> Any:
        self._actors.append(actor.options(**{"num_cpus": 0, **resources}).remote(*arguments))
        return self._actors[-1]

    def _start_cameras(self) -> list[Any]:
        plan, settings, free = self._plan, self._plan.settings, ray.available_resources()
        filming = [index for index, camera in enumerate(plan.cameras) if camera.regions]
        gpus = 0 if settings.device == "cpu" else int(free.get("GPU", 0))
        if settings.device == "cuda" and filming and not gpus:
            raise InputError("--device cuda: Ray finds no free GPU")
        shares = dict(zip(filming, gpu_shares(len(filming), gpus), strict=True))
        cores = free.get("CPU", 0)
        detection = Detection(
            settings.weights, settings.detect_rate, settings.device, threads_each(len(filming), cores)
        )
        cameras: list[Any] = []
        placed_share = None
        for index, setup in enumerate(plan.cameras):
            share = shares.get(index, 0)
            if share and placed_share not in (None, share):
                # Placed in any order, unequal shares could leave no GPU with room for the last.
                _started([camera.check.remote() for camera in cameras])
            placed_share = share or placed_share
            # GPU nodes may have few of the cluster's cores, so a camera on a GPU reserves none.
            resources = {"num_gpus": share} if share else {"num_cpus": cpu_share(len(plan.cameras), cores)}
            cameras.append(self._start(CameraActor, resources, index, setup, plan.match.pitch, detection, self._work))
        return cameras


def _started(checks: list[Any]) -> list[Any]:
    try:
        return ray.get(checks, timeout=START_TIMEOUT)
    except ray.exceptions.GetTimeoutError as error:
        raise RunError(
            f"Ray found no room for the actors within {START_TIMEOUT:.0f} s; is the cluster busy?"
        ) from error
