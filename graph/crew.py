"""A run's actors. They outlast a fault or a match, since starting one takes seconds."""

from collections.abc import Hashable, Sequence
from typing import Any, Self

import ray
from ray.exceptions import NodeDiedError, ObjectLostError, OutOfMemoryError, RayActorError, WorkerCrashedError
from ray.util.scheduling_strategies import NodeAffinitySchedulingStrategy

LOSSES = (RayActorError, ObjectLostError, WorkerCrashedError, NodeDiedError, OutOfMemoryError)


def is_loss(error: BaseException) -> bool:
    """Whether a process or a node died, as opposed to our code raising."""
    return isinstance(error, LOSSES) or isinstance(getattr(error, "cause", None), LOSSES)


def first_line(error: BaseException) -> str:
    cause = getattr(error, "cause", None) or error
    return (str(cause).strip().splitlines() or [type(cause).__name__])[0]


class Crew:
    def __init__(self) -> None:
        self._actors: dict[Hashable, Any] = {}

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.dismiss_all()

    def __contains__(self, job: Hashable) -> bool:
        return job in self._actors

    def __getitem__(self, job: Hashable) -> Any:
        return self._actors[job]

    def hire(self, job: Hashable, kind: Any, **options: Any) -> Any:
        if job not in self._actors:
            self._actors[job] = kind.options(**{"num_cpus": 0} | options).remote()
        return self._actors[job]

    def hire_nearby(self, job: Hashable, kind: Any) -> Any:
        """On the driver's node, so that an actor which reserves nothing keeps no worker from being released."""
        here = NodeAffinitySchedulingStrategy(ray.get_runtime_context().get_node_id(), soft=True)
        return self.hire(job, kind, scheduling_strategy=here)

    def dismiss(self, jobs: Sequence[Hashable]) -> None:
        for job in jobs:
            if actor := self._actors.pop(job, None):
                ray.kill(actor)

    def dismiss_all(self) -> None:
        self.dismiss(list(self._actors))

    def forget_the_dead(self) -> None:
        for job, answer in [(job, actor.__ray_ready__.remote()) for job, actor in self._actors.items()]:
            try:
                ray.get(answer)
            except RayActorError:
                self.dismiss([job])
