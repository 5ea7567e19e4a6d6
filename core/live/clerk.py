"""Writing behind a live match's back, so that a slow, full or absent store holds nothing up."""

import time
from collections.abc import Callable, Hashable
from threading import Condition, Thread

RETRY = 1.0


class Clerk:
    def __init__(self, confirm: Callable[[], None] = lambda: None) -> None:
        """`confirm` raises if the store is no longer ours to write."""
        self._confirm = confirm
        self._waiting: dict[Hashable, Callable[[], object]] = {}
        self._changed, self._closed, self._writing = Condition(), False, False
        self.problem: Exception | None = None
        Thread(target=self._work, daemon=True).start()

    def file(self, subject: Hashable, write: Callable[[], object]) -> None:
        """Writes keep their order. A newer one on the same subject takes the place of one that still waits."""
        with self._changed:
            self._waiting[subject] = write
            self._changed.notify_all()

    def finish(self, timeout: float) -> None:
        """Wait until all is written, or raise what stands in the way."""
        with self._changed:
            done = self._changed.wait_for(lambda: not (self._waiting or self._writing), timeout)
            self._closed = True
            self._changed.notify_all()
        if not done:
            raise self.problem or TimeoutError("the store does not answer")

    def _work(self) -> None:
        while True:
            with self._changed:
                self._changed.wait_for(lambda: self._waiting or self._closed)
                if self._closed:
                    return
                subject = next(iter(self._waiting))
                write, self._writing = self._waiting.pop(subject), True
            problem = self._attempt(write)
            with self._changed:
                self.problem, self._writing = problem, False
                if problem:
                    self._waiting = {subject: write} | self._waiting
                self._changed.notify_all()
            time.sleep(RETRY if problem else 0)

    def _attempt(self, write: Callable[[], object]) -> Exception | None:
        try:
            self._confirm()
            write()
        except Exception as error:
            return error
        return None
