"""Carrying out the orders of `touchline control`."""

from collections import deque
from contextlib import suppress
from dataclasses import replace
from functools import partial
from threading import Event, Thread

import numpy as np

from ...actors.live import Counters
from ...core.errors import InputError
from ...core.live.addresses import address_of
from ...core.live.orders import AddCamera, Inbox, MarkPeriod, Order, RemoveCamera
from ...core.live.sources import LiveCamera, checked_camera
from ...core.match.locations import without_secrets
from ...core.match.spec import MOST_CAMERAS, MOST_PERIODS, Camera, Period
from ...core.store.fingerprint import digest
from .cameras import OPEN_END, Rig, Watch
from .fusing import Learning
from .record import unseen_camera
from .state import State, log

POLL = 0.25


class Steering:
    def __init__(self, state: State, rig: Rig, learning: Learning, stop: Event) -> None:
        self._state, self._rig, self._learning, self._stop = state, rig, learning, stop
        self._inbox = Inbox()
        self._orders: deque[tuple[str, Order]] = deque()
        state.record["live"]["key"] = self._inbox.public_key
        Thread(target=self._collect, daemon=True).start()

    def obey(self) -> None:
        state = self._state
        while self._orders:
            name, order = self._orders.popleft()
            try:
                text, refused = self._carry_out(order), False
                log.info(text)
            except InputError as error:
                text, refused = str(error), True
            state.journal.save()  # First, so that whoever has the answer finds the change.
            state.journal.clerk.file(
                name, partial(self._inbox.answer, state.work.result, state.record, name, text, refused)
            )

    def learn_anew(self) -> None:
        watches = self._rig.watches
        self._learning.begin({each.index for each in watches[1:] if each.camera and each.camera.offset is None})

    def _collect(self) -> None:
        while not self._stop.wait(POLL):
            with suppress(OSError):
                self._orders.extend(self._inbox.take(self._state.work.result, self._state.record))

    def _carry_out(self, order: Order) -> str:
        if isinstance(order, AddCamera):
            return self._add_camera(order)
        if isinstance(order, RemoveCamera):
            return self._remove_camera(order.name)
        if isinstance(order, MarkPeriod):
            time = round(self._state.now if order.time is None else order.time, 2)
            return self._start_period(time) if order.action == "start-period" else self._end_period(time)
        if order.action == "stop":
            self._stop.set()
            return "The match is being finished."
        if self._learning.model is None:
            raise InputError("no two kits have stood out yet, so there are no teams to swap")
        self._learning.swap()
        return "The teams are swapped."

    def _add_camera(self, order: AddCamera) -> str:
        watch = self._rig.named(order.name)
        if watch and watch.camera:
            raise InputError(f"there is already a camera named {watch.name}; remove it first")
        if not watch and len(self._rig.watches) >= MOST_CAMERAS:
            raise InputError(f"a match has at most {MOST_CAMERAS} cameras")
        points = None if order.points is None else np.array(order.points).reshape(-1, 4)
        camera = checked_camera(LiveCamera(order.name, address_of(order.source), points, order.size, order.offset))
        if watch and (before := self._rig.known.get(watch.name)):
            camera = replace(camera, offset=before.offset) if order.offset is None else camera
            camera = replace(camera, points=before.points, size=before.size or order.size) if points is None else camera
        watch = watch or self._new_watch(order)
        watch.facts["offset"] = camera.offset or 0.0
        self._rig.connect(watch, camera)
        self.learn_anew()
        return f"Camera {watch.name} is added."

    def _new_watch(self, order: AddCamera) -> Watch:
        state, watches = self._state, self._rig.watches
        entry = Camera(name=order.name, source=without_secrets(order.source), size=order.size, offset=order.offset)
        state.change_match(cameras=[*state.match.cameras, entry])
        state.record["cameras"][order.name] = unseen_camera(entry)
        state.work.observation_keys.insert(-1, digest([state.work.generation, order.name]))
        watches.append(Watch(state, len(watches), order.name, Counters()))
        return watches[-1]

    def _remove_camera(self, name: str) -> str:
        watch = self._rig.named(name)
        if not (watch and watch.camera):
            names = ", ".join(each.name for each in self._rig.watches if each.camera) or "none"
            raise InputError(f"there is no camera {name!r}; the match has {names}")
        self._rig.remove(watch)
        return f"Camera {watch.name} is removed."

    def _start_period(self, time: float) -> str:
        periods = self._state.match.periods
        if periods and periods[-1].end == OPEN_END:
            raise InputError(f"period {len(periods)} has not ended")
        if len(periods) >= MOST_PERIODS:
            raise InputError(f"a match has at most {MOST_PERIODS} periods")
        if not (periods[-1].end if periods else 0) <= time < OPEN_END:
            raise InputError(
                f"a period cannot start at {time:g} s: that is before the last one's end, or outside the match"
            )
        self._state.change_match(periods=[*periods, Period(start=time, end=OPEN_END)])
        self.learn_anew()
        return f"Period {len(periods) + 1} started at {time:g} s."

    def _end_period(self, time: float) -> str:
        periods = self._state.match.periods
        if not (periods and periods[-1].start < time < periods[-1].end):
            raise InputError(f"no period is under way at {time:g} s")
        self._state.change_match(periods=[*periods[:-1], Period(start=periods[-1].start, end=time)])
        self.learn_anew()
        return f"Period {len(periods)} ended at {time:g} s."
