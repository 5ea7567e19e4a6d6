"""Reading a run's parts several at a time, since on S3 each read is mostly waiting."""

from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from typing import TypeVar

AHEAD = 8
Part = TypeVar("Part")


def read_ahead(read: Callable[[int], Part], windows: Iterable[int]) -> Iterator[Part]:
    """As `map`. Unlike an executor's, it holds only a few results that nobody has asked for yet."""
    with ThreadPoolExecutor(AHEAD) as pool:
        pending: deque[Future[Part]] = deque()
        for window in windows:
            pending.append(pool.submit(read, window))
            if len(pending) > AHEAD:
                yield pending.popleft().result()
        yield from (each.result() for each in pending)
