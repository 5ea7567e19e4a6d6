"""Calls under way to a live match's actors, and what is to be done as each ends."""

import time
from collections.abc import Callable, Hashable
from typing import Any, NamedTuple

import ray


class _Call(NamedTuple):
    job: Hashable
    on_answer: Callable[[Any], object]
    on_failure: Callable[[Exception], object]


class Calls:
    def __init__(self) -> None:
        self._open: dict[Any, _Call] = {}

    def __contains__(self, job: Hashable) -> bool:
        return any(call.job == job for call in self._open.values())

    def add(
        self, job: Hashable, answer: Any, on_answer: Callable[[Any], object], on_failure: Callable[[Exception], object]
    ) -> None:
        self._open[answer] = _Call(job, on_answer, on_failure)

    def forget(self, job: Hashable) -> None:
        self._open = {answer: call for answer, call in self._open.items() if call.job != job}

    def settle(self, timeout: float) -> None:
        """Wait for one to end, and deal with all that have, in order. A job's first failure ends its other calls."""
        answers = list(self._open)
        if not answers:
            return time.sleep(timeout)
        ray.wait(answers, timeout=timeout)
        for answer in ray.wait(answers, num_returns=len(answers), timeout=0)[0]:
            if call := self._open.pop(answer, None):
                try:
                    value = ray.get(answer)
                except ray.exceptions.RayError as error:
                    self.forget(call.job)
                    call.on_failure(error)
                else:
                    call.on_answer(value)
        return None
