"""What a run needs of nodes other than the driver's, none of which need share its disk."""

from pathlib import Path
from typing import cast

import ray
from ray.util.scheduling_strategies import NodeAffinitySchedulingStrategy

from ..actors.camera import Detection
from ..actors.sharing import Carried, unseen_by_node
from ..core.errors import InputError
from ..core.match.locations import locate
from ..core.store.folder import Folder
from . import autoscaler
from .plan import Plan
from .settings import Settings


def check_nodes(plan: Plan, result: Folder) -> None:
    """Refuse at the start what some node cannot reach. One that joins later is checked by its actors."""
    inputs = [path for camera in plan.cameras for path in camera.paths] + [file.path for file in plan.feed]
    local = [path for path in inputs if isinstance(path, Path)]
    if plan.settings.record and isinstance(recordings := locate(plan.settings.record), Path):
        try:
            recordings.mkdir(parents=True, exist_ok=True)
        except OSError as error:
            raise InputError(f"--record: cannot write to {recordings}: {error.strerror}") from error
        local.append(recordings)
    if not (local or (result.is_local and not plan.live)):  # A live result is written on the driver's node.
        return
    on_each = (NodeAffinitySchedulingStrategy(node, soft=True) for node in autoscaler.other_nodes())
    asked = [unseen_by_node.options(scheduling_strategy=node).remote(result, local) for node in on_each]
    if problem := next(filter(None, ray.get(asked)), None):
        raise InputError(problem)


def carried(model: Path) -> Path:
    """To pass to an actor or a task, which gets the path of a copy on its own node."""
    return cast(Path, Carried.of(model)) if autoscaler.other_nodes() or autoscaler.can_grow() else model


def detection_for(settings: Settings) -> Detection:
    number_model = settings.number_model and carried(settings.number_model)
    return Detection(carried(settings.weights), number_model, settings.detect_rate, settings.device, reid=settings.reid)
