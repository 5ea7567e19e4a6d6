"""The driver's side of a live programme."""

import math

import ray

from ...actors.live_programme import News, ProgrammeActor
from ...core.broadcast.chunks import Models
from ...core.broadcast.feed import FeedFile
from ...core.broadcast.tables import Indexed
from ...core.live.addresses import Address
from ...core.live.recordings import PROGRAMME
from ...core.match.timeline import Span
from ..crew import first_line, is_loss
from ..nodes import carried
from .cameras import RETRY
from .state import State, log


class Following:
    def __init__(self, state: State, address: Address) -> None:
        assert state.plan.models
        self._state, self._address, self._models = state, address, Models(*map(carried, state.plan.models))
        self._retry = -math.inf
        self.news = News(False, False, None)

    def keep_going(self, now: float) -> None:
        state, entry = self._state, self._state.match.broadcast
        if PROGRAMME in state.calls or now < self._retry:
            return
        assert entry and not isinstance(entry.offset, list)
        spec = state.feed_spec(self._address, entry.offset or 0.0, PROGRAMME, entry.sound_track)
        begun = state.crew.hire_nearby(PROGRAMME, ProgrammeActor).begin.remote(spec, self._models, state.work)
        state.calls.add(PROGRAMME, begun, lambda _: self._ask(), self._restart)

    def finish(self, span: Span) -> tuple[Indexed, FeedFile]:
        state = self._state
        state.crew.forget_the_dead()
        if PROGRAMME not in state.crew:
            state.crew.hire_nearby(PROGRAMME, ProgrammeActor).begin.remote(None, self._models, state.work)
        return ray.get(state.crew[PROGRAMME].finish.remote(state.match, span))

    def _ask(self) -> None:
        state = self._state
        state.calls.add(PROGRAMME, state.crew[PROGRAMME].report.remote(state.match), self._take, self._restart)

    def _take(self, news: News) -> None:
        if news.problem != self.news.problem:
            log.warning("broadcast: %s", f"{news.problem}; trying again" if news.problem else "receiving")
        self.news = news
        self._state.record["live"]["received"] |= news.received
        self._ask()

    def _restart(self, error: Exception) -> None:
        state, self.news = self._state, self.news._replace(replay=False)
        state.crew.dismiss([PROGRAMME])
        state.journal.count("recoveries")
        if not is_loss(error):
            state.journal.warn(f"broadcast: {first_line(error)}")
            self._retry = state.now + RETRY
