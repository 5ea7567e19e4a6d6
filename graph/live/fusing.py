"""The driver's side of live fusion and of the teams."""

from collections.abc import Callable
from typing import Any

import numpy as np

from ...actors.live import LiveFusionActor
from ...actors.live_teams import LiveTeamActor
from ...core.boxes import PERSON
from ...core.observations import WINDOW, window_of
from ...core.teams.model import TeamModel
from ...core.tracking.fusion import Fused
from ...core.tracking.sightings import SIGHTING
from ..crew import first_line, is_loss
from ..tracking import FUSION, MOST_LOSSES, TEAMS
from .state import State

# Seconds of match: between checkpoints, and of backlog beyond which sightings are dropped unfused.
# The backlog must outlast the start of a new actor on a busy machine.
CHECKPOINT_EVERY, LONGEST_BACKLOG = 2.0, 60.0
# A finder that has begun anew is not believed until it has seen this many seconds.
RELEARNING = 15.0


class Fusing:
    """A new actor takes the last checkpoint and the steps since, so it carries on with the same ids."""

    def __init__(self, state: State, start: float, ids_taken: int, on_fused: Callable[[int, Fused], None]) -> None:
        self._state, self._start, self._taken, self._on_fused = state, start, ids_taken, on_fused
        self._held = [np.zeros(0, SIGHTING)]
        self._checkpoint: bytes | None = None
        self._steps: list[tuple[np.ndarray, float, TeamModel | None]] = []
        self._losses = 0
        self.sent_to = self.fused_to = self._checkpoint_at = start
        self.last_id = ids_taken
        self._begin()

    def add(self, sightings: np.ndarray) -> None:
        self._held.append(sightings[sightings["time"] >= self.sent_to])

    def advance(self, front: float, teams: TeamModel | None) -> None:
        """One step is under way at a time, so a busy machine takes longer steps. None crosses a window's edge."""
        end = min(front, (window_of(self.sent_to) + 1) * WINDOW)
        if self.sent_to > self.fused_to or end <= self.sent_to:
            return
        held = np.concatenate(self._held, dtype=SIGHTING)
        due, self._held = held[held["time"] < end], [held[held["time"] >= end]]
        due = due[due["time"] > front - LONGEST_BACKLOG]
        self._steps.append((due[np.lexsort((due["camera"], due["time"]))], end, teams))
        self.sent_to = end
        self._send()

    def catch_up(self, front: float, teams: TeamModel | None) -> None:
        while self.fused_to < front:
            self.advance(front, teams)
            self._state.calls.settle(1.0)

    def _begin(self) -> None:
        actor = self._state.crew.hire_nearby(FUSION, LiveFusionActor)
        begun = actor.begin.remote(self._state.match, self._start, self._taken, self._checkpoint)
        self._state.calls.add(FUSION, begun, id, self._recover)

    def _send(self) -> None:
        answer = self._state.crew[FUSION].fuse.remote(
            *self._steps[-1], self.sent_to > self._checkpoint_at + CHECKPOINT_EVERY
        )
        self._state.calls.add(FUSION, answer, self._take, self._recover)

    def _take(self, answer: tuple[Fused, bytes | None]) -> None:
        fused, checkpoint = answer
        window, self.fused_to = window_of(self.fused_to), self.sent_to
        if checkpoint:
            self._checkpoint, self._checkpoint_at, self._steps, self._losses = checkpoint, self.fused_to, [], 0
        people = fused.sightings["track"][fused.sightings["kind"] == PERSON]
        self.last_id = int(people.max(initial=self.last_id))
        self._on_fused(window, fused)

    def _recover(self, error: Exception) -> None:
        self._losses += 1
        if not is_loss(error) or self._losses > MOST_LOSSES:
            raise error
        self._state.journal.count("recoveries")
        self._state.crew.dismiss([FUSION])
        self._begin()
        for step in (step for step in self._steps if step[1] <= self.fused_to):
            self._state.crew[FUSION].fuse.remote(*step, False)
        if self.sent_to > self.fused_to:
            self._send()


class Learning:
    """The teams keep their letters whatever becomes of the actor that finds their kits."""

    def __init__(self, state: State, axis: list[float] | None, on_delay: Callable[[int, float], None]) -> None:
        """`axis` leads from team b's kit to team a's, once the letters are settled."""
        self._state, self.axis, self._on_delay = state, axis, on_delay
        self._held = [np.zeros(0, SIGHTING)]
        self._adjustable: set[int] = set()
        self._trusted_from = 0.0
        self.model: TeamModel | None = None

    def begin(self, adjustable: set[int] | None = None) -> None:
        state, self._adjustable = self._state, self._adjustable if adjustable is None else adjustable
        self._trusted_from = state.now + RELEARNING if self.model else 0
        begun = state.crew.hire_nearby(TEAMS, LiveTeamActor).begin.remote(state.match, self._adjustable)
        state.calls.add(TEAMS, begun, id, self._recover)

    def add(self, sightings: np.ndarray) -> None:
        self._held.append(sightings)

    def advance(self, now: float) -> None:
        held = np.concatenate(self._held, dtype=SIGHTING)
        self._held = [held[held["time"] > now - LONGEST_BACKLOG]]
        if TEAMS not in self._state.crew:
            self.begin()
        elif TEAMS not in self._state.calls and len(held):
            self._held = [held[:0]]
            self._state.calls.add(TEAMS, self._state.crew[TEAMS].feed.remote(held, now), self._take, self._recover)

    def swap(self) -> None:
        assert self.model
        self._settle(self.model.swapped())

    def lettered(self, model: TeamModel | None) -> TeamModel | None:
        return model.lettered(self.axis) if model and self.axis else model

    def _take(self, answer: tuple[TeamModel | None, dict[int, float]]) -> None:
        model, delays = answer
        if (model := self.lettered(model)) and self._state.now >= self._trusted_from:
            teams = self._state.match.teams
            # The match file's colours may yet put an early mistake right, unless the operator has spoken.
            self._settle(model, for_good=bool(self.axis) or not (teams.a.colour or teams.b.colour))
        for camera, seconds in delays.items():
            self._on_delay(camera, seconds)

    def _settle(self, model: TeamModel, for_good: bool = True) -> None:
        self.model, self.axis = model, model.axis if for_good else None
        self._state.journal.note_teams(model)

    def _recover(self, error: Any) -> None:
        self._state.crew.dismiss([TEAMS])
        self._state.journal.count("recoveries")
        if not is_loss(error):
            self._state.journal.warn(f"the teams had to be learnt anew: {first_line(error)}")
