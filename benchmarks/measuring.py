"""What a job costs: wall time, CPU time and peak memory, over all of its processes."""

import multiprocessing
import os
import subprocess
import sys
import time
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ProcessPoolExecutor
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path
from threading import Event, Thread
from typing import Any, NamedTuple

import psutil

Command = Sequence[str | Path | float]
TOUCHLINE = Path(sys.executable).with_name("touchline")
FORKS = multiprocessing.get_context("forkserver")
FORKS.set_forkserver_preload(["benchmarks.results"])


@dataclass
class Cost:
    seconds: float = 0
    cpu: float = 0
    megabytes: float = 0  # PSS, which counts shared pages once.
    largest: dict[str, float] = field(default_factory=dict)  # The peak MB of one process, by its kind.
    first: float = 0  # The seconds that a request took before any cache held its answer.


class Job(NamedTuple):
    name: str
    interface: str
    measure: Callable[[], Cost]


def touchline(name: str, *arguments: str | Path | float) -> Job:
    return commands(name, [TOUCHLINE, *arguments])


def commands(name: str, *together: Command) -> Job:
    """Started at once, and timed until all have ended."""
    return Job(name, "command", partial(cost_of, *together))


def call(name: str, function: Callable[..., Any], *arguments: Any) -> Job:
    """Timed in a new process that has done its imports, so that no cache is warm."""

    def measure() -> Cost:
        with ProcessPoolExecutor(1, FORKS) as pool, watching([pool.submit(os.getpid).result()]) as cost:
            seconds, cpu = pool.submit(_timed, function, *arguments).result()
        cost.seconds, cost.cpu = seconds, cost.cpu if "raylet" in cost.largest else cpu
        return cost

    return Job(name, "Python", measure)


def cost_of(*together: Command) -> Cost:
    before = os.times()
    processes = [subprocess.Popen(list(map(str, command)), stdout=subprocess.DEVNULL) for command in together]
    with watching([process.pid for process in processes]) as cost:
        statuses = [process.wait() for process in processes]
    # The kernel's count is exact, but lacks Ray's workers, for which nobody waits.
    cost.cpu = max(cost.cpu, sum(os.times()[2:4]) - sum(before[2:4]))
    if any(statuses):
        raise RuntimeError(f"exit status {max(statuses, key=abs)} after {cost}")
    return cost


@contextmanager
def watching(pids: list[int]) -> Iterator[Cost]:
    """These processes and their descendants. Samples are costly, so they thin out to one in two seconds."""
    cost, ended, began = Cost(), Event(), time.perf_counter()
    roots, used = list(map(psutil.Process, pids)), Counter[int]()

    def watch() -> None:
        while not ended.wait(min(0.05 + (time.perf_counter() - began) / 8, 2)):
            _sample(roots, cost, used)

    (watcher := Thread(target=watch)).start()
    try:
        yield cost
    finally:
        cost.seconds = time.perf_counter() - began
        ended.set()
        watcher.join()
        _sample(roots, cost, used)
        cost.cpu = used.total() / 1000


def _sample(roots: list[psutil.Process], cost: Cost, milliseconds: Counter[int]) -> None:
    processes, held = [], 0.0
    for root in roots:
        with suppress(psutil.Error):
            processes += [root, *root.children(recursive=True)]
    for process in processes:
        with suppress(psutil.Error, IndexError):
            milliseconds[process.pid] = round(1000 * sum(process.cpu_times()[:2]))
            megabytes = process.memory_full_info().pss / 1e6
            kind = Path(process.cmdline()[0]).name.partition(".")[0]
            cost.largest[kind], held = max(cost.largest.get(kind, 0), round(megabytes)), held + megabytes
    cost.megabytes = max(cost.megabytes, held)


def _timed(function: Callable[..., Any], *arguments: Any) -> tuple[float, float]:
    began, used = time.perf_counter(), time.process_time()
    function(*arguments)
    return time.perf_counter() - began, time.process_time() - used
