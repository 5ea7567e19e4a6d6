"""The loop that moves a live match from the cameras through fusion to the air, and finishes it."""

import math
import time
from collections.abc import Callable
from contextlib import suppress
from threading import Event
from typing import Any

import ray

from ...actors.finishing import Finished
from ...actors.live import LiveCameraActor, LiveFusionActor
from ...actors.live_teams import LiveTeamActor
from ...core.errors import RunError
from ...core.live.observer import Report
from ...core.live.recordings import write_match_file
from ...core.match.spec import LONGEST_MATCH
from ...core.match.timeline import Span
from ...core.observations import WINDOW, window_of
from ...core.s3 import LONGEST_OUTAGE
from ...core.tracking.fusion import Fused
from ..crew import first_line
from ..dataflow import Outcome
from ..seating import seat_cameras
from ..tracking import FUSION, TEAMS, Tracked
from .airing import Airing
from .cameras import OPEN_END, Rig
from .fusing import Fusing, Learning
from .ledger import PROGRESS, Ledger
from .programme import Following
from .replacing import check_worth_publishing, is_abandoned
from .state import State, log
from .steering import Steering

LONGEST_WAIT = 0.05
# With no camera up, the clock goes on this far behind.
IDLE_LAG = 0.4


class Pump:
    def __init__(self, state: State, stop: Event) -> None:
        assert state.plan.live
        self._state, self._stop, self._feeds = state, stop, state.plan.live
        self._progress: dict[str, Any] = state.work.folder.read_json(PROGRESS) or {}
        self._limit = min(state.plan.settings.span.end, LONGEST_MATCH)
        if is_abandoned(state.work.result, state.record):
            self._limit = min(self._limit, self._progress["time"])
        self._aired = -math.inf

    def run(self, on_progress: Callable[[float], None]) -> Outcome:
        """Until it is stopped or reaches its end. Then the tables are staged."""
        self._start()
        try:
            second = -math.inf
            while not self._stop.is_set() and self._fusing.fused_to < self._limit:
                self._step()
                if (now := self._state.now) >= second + 1:
                    second = now
                    self._each_second(now)
                    on_progress(self._fusing.fused_to)
            self._stop.set()
            # A late camera is waited for no longer, or the others would lose their last seconds.
            newest = max((watch.counters.time for watch in self._rig.watches), default=0)
            self._fusing.catch_up(min(newest, self._limit), self._learning.model)
            return self._finish()
        finally:
            self._stop.set()
            self._airing.close()

    def _start(self) -> None:
        state, progress = self._state, self._progress
        wanted = [each for each in self._feeds.cameras if not state.record["cameras"][each.name].get("removed")]
        indices = [index for index, entry in enumerate(state.match.cameras) if entry.name in [c.name for c in wanted]]
        state.crew.hire_nearby(FUSION, LiveFusionActor)
        seat_cameras(state.crew, LiveCameraActor, dict.fromkeys(indices, True), state.plan.settings, self._check)
        state.record["epoch"] = state.record.get("epoch") or round(time.time(), 3)
        # A resumed run leaves alone the window that it died in.
        first = max(window_of(state.now), window_of(progress["time"]) + 1) if progress else 0
        start = min(max(first * WINDOW, state.plan.settings.span.start), self._limit)
        self._ledger, self._airing = Ledger(state, first), Airing(state, start)
        self._fusing = Fusing(state, start, progress.get("ids", 0), self._take_fused)
        self._learning = Learning(state, progress.get("teams"), self._correct_delay)
        self._rig = Rig(state, progress.get("cameras", []), self._take_report)
        self._following = self._feeds.programme and Following(state, self._feeds.programme)
        for index, camera in zip(indices, wanted, strict=True):
            self._rig.connect(self._rig.watches[index], camera)
        for watch in (each for each in self._rig.watches if not (each.camera or each.facts.get("removed"))):
            self._rig.remove(watch)
            state.journal.warn(f"camera {watch.name}: left out when the run was resumed, as addresses are not stored")
        self._steering = Steering(state, self._rig, self._learning, self._stop)
        self._steering.learn_anew()

    def _check(self) -> None:
        if self._stop.is_set():
            raise KeyboardInterrupt

    def _step(self) -> None:
        state = self._state
        state.calls.settle(LONGEST_WAIT)
        now = state.now
        fronts = [watch.watermark for watch in self._rig.watches if watch.is_up(now)]
        if fronts or now - IDLE_LAG > self._fusing.sent_to + 2 * LONGEST_WAIT:
            self._fusing.advance(min(min(fronts, default=now - IDLE_LAG), self._limit), self._learning.model)
        if self._fusing.fused_to > self._aired:
            self._air(now)
        self._rig.keep_going(now)
        if self._following:
            self._following.keep_going(now)
        self._steering.obey()
        state.journal.save()

    def _air(self, now: float) -> None:
        self._aired, watches = self._fusing.fused_to, [watch for watch in self._rig.watches if watch.camera]
        lateness = max((watch.lateness for watch in watches if watch.is_up(now)), default=IDLE_LAG)
        replay = bool(self._following and self._following.news.replay)
        self._airing.send(self._aired, lateness, replay, {watch.name: watch.health(now) for watch in watches})

    def _each_second(self, now: float) -> None:
        self._learning.advance(now)
        self._store()
        if isinstance(problem := self._state.journal.clerk.problem, RunError):
            raise problem
        if problem:
            self._state.journal.warn(
                f"the result could not be written for a while: {getattr(problem, 'strerror', 0) or first_line(problem)}"
            )

    def _store(self) -> None:
        fusing = self._fusing
        progress = {"time": fusing.fused_to, "ids": fusing.last_id, "teams": self._learning.axis}
        self._ledger.store(fusing.fused_to, progress | {"cameras": self._rig.counters})

    def _take_report(self, camera: int, report: Report) -> None:
        self._state.record["live"]["received"] |= len(report.frames) > 0
        self._ledger.add_observed(camera, report.frames, report.observations)
        self._fusing.add(report.sightings)
        self._learning.add(report.sightings)

    def _take_fused(self, window: int, fused: Fused) -> None:
        self._ledger.add_fused(window, fused)
        self._airing.add(fused.online)

    def _correct_delay(self, camera: int, seconds: float) -> None:
        watch = self._rig.watches[camera]
        self._rig.set_offset(watch, watch.facts["offset"] + seconds)
        log.info(
            "camera %s: its offset is now %.2f s, by the people it shares with another",
            watch.name,
            watch.facts["offset"],
        )

    def _finish(self) -> Outcome:
        state, end = self._state, self._fusing.fused_to
        check_worth_publishing(state.work.result, state.record)
        log.info("Finishing the match at %.1f s.", end)
        self._store()
        self._rig.close(end)
        periods = [each for each in state.match.periods if each.start < end]
        state.change_match(
            periods=[each.model_copy(update={"end": end}) if each.end == OPEN_END else each for each in periods]
        )
        if state.journal.clerk.problem:
            log.warning("Part of the match is only in memory. It is lost unless it can be written in five minutes.")
        state.journal.clerk.finish(LONGEST_OUTAGE)
        span = Span(state.plan.settings.span.start, end)
        finished = self._finished_tracks(span) if state.match.cameras else Finished()
        state.change_match(periods=finished.periods or state.match.periods)
        indexed, file = self._following.finish(span) if self._following else (None, None)
        if state.recordings:
            state.record["recordings"] = str(state.recordings)
            with suppress(OSError):  # The recorders have said so.
                write_match_file(state.recordings, state.match, self._rig.known)
        return Outcome(state.match, Tracked(finished, [{}] * len(state.match.cameras)), indexed, [file] if file else [])

    def _finished_tracks(self, span: Span) -> Finished:
        state, crew = self._state, self._state.crew
        last = max(watch.counters.time for watch in self._rig.watches)
        windows = range(window_of(span.start), window_of(max(min(span.end, last), span.start)) + 1)
        crew.forget_the_dead()
        teams = ray.get(crew.hire_nearby(TEAMS, LiveTeamActor).finish.remote(state.match, state.work, windows))
        fusion = crew.hire_nearby(FUSION, LiveFusionActor)
        return ray.get(fusion.finish.remote(state.match, state.work, span, windows, self._learning.lettered(teams)))
