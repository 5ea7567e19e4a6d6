"""A run of the benchmarks: its options, and the one way in which jobs are compared and recorded."""

import json
import re
import shutil
from collections.abc import Sequence
from dataclasses import asdict, dataclass, field
from pathlib import Path
from typing import NamedTuple

from .measuring import Cost, Job


class Row(NamedTuple):
    name: str
    interface: str
    given: str
    cost: Cost
    beside: list[tuple[str, float]]  # The seconds of the limit, and then of any peers.


@dataclass
class Bench:
    data: Path
    work: Path
    rounds: int
    only: str
    skip: str
    lengths: list[int] = field(default_factory=list)
    rows: list[Row] = field(default_factory=list)
    failures: list[str] = field(default_factory=list)

    @property
    def out(self) -> Path:
        """For jobs to write into. It is emptied before each."""
        return self.work / "out"

    def compare(self, given: str, ours: Sequence[Job], beside: Sequence[Job] = (), once: bool = False) -> None:
        """Times our jobs on the input `given`, by turns with their limit and peers, and keeps each one's median."""
        ours = [job for job in ours if self._wants(job, given) and re.search(self.only, _label(job, given))]
        beside = [job for job in beside if ours and self._wants(job, given)]
        costs: dict[Job, list[Cost]] = {}
        for job in [*ours, *beside] * (min(self.rounds, 1) if once else self.rounds):
            if cost := self._measured(job, _label(job, given)):
                costs.setdefault(job, []).append(cost)
        median = {job: sorted(each, key=lambda cost: cost.seconds)[len(each) // 2] for job, each in costs.items()}
        others = [(job.name, median[job].seconds) for job in beside if job in median]
        for job in filter(median.__contains__, ours):
            self._keep(Row(job.name, job.interface, given, median[job], others))

    def kept_rows(self) -> list[Row]:
        lines = map(json.loads, (self.work / "timings.jsonl").read_text().splitlines())
        latest = {(name, way, given): Row(name, way, given, Cost(**cost), by) for name, way, given, cost, by in lines}
        return list(latest.values())

    def _wants(self, job: Job, given: str) -> bool:
        return not re.search(self.skip, _label(job, given))

    def _keep(self, row: Row) -> None:
        self.rows.append(row)
        with (self.work / "timings.jsonl").open("a") as file:
            print(json.dumps(row, default=asdict), file=file)

    def _measured(self, job: Job, label: str) -> Cost | None:
        shutil.rmtree(self.out, ignore_errors=True)
        self.out.mkdir()
        try:
            cost = job.measure()
        except Exception as error:  # One fault must not cost the rest of a long run.
            print(f"{label}: FAILED: {error!r}", flush=True)
            self.failures.append(label)
            return None
        held = f", {cost.cpu:.2f} s of CPU, {cost.megabytes:.0f} MB" * bool(cost.megabytes)
        print(f"{label}: {cost.seconds:.4g} s{held}", flush=True)
        return cost


def _label(job: Job, given: str) -> str:
    return f"{job.name}, {job.interface}, {given}"
