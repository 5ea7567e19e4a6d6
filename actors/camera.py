"""One camera: decode, detect and track in view. Pixels never leave this process."""

import math
from dataclasses import dataclass
from pathlib import Path

import cv2
import pyarrow as pa
import ray

from ..core.detection.choice import cuda_works, load_detector
from ..core.detection.observer import VideoObserver
from ..core.detection.supplied import SuppliedObserver
from ..core.errors import RunError
from ..core.match.spec import Pitch
from ..core.media.recording import Recording
from ..core.observations import WINDOW, Window
from ..core.setup import CameraSetup
from ..core.store.work import Work
from ..core.tracking.sightings import Batch
from ..core.tracking.view import View
from .sharing import require_shared


@dataclass(frozen=True)
class Detection:
    weights: Path
    rate: float | None  # None searches every frame.
    device: str
    threads: int


@ray.remote
class CameraActor:
    def __init__(self, index: int, setup: CameraSetup, pitch: Pitch, detection: Detection, work: Work) -> None:
        cv2.setNumThreads(detection.threads)
        self._index, self._setup, self._detection, self._work = index, setup, detection, work
        self._camera = setup.registration.camera if setup.registration else None
        self._view = View(index, self._camera, pitch, has_pictures=isinstance(setup.source, Recording))
        self._device = "cuda" if detection.device != "cpu" and ray.get_gpu_ids() and cuda_works() else "cpu"
        self._observer: VideoObserver | SuppliedObserver | None = None
        self._ended = False

    def check(self) -> dict[str, object]:
        """Where this camera runs. Fails if it cannot work from there."""
        require_shared(self._work, [*self._setup.paths, *([self._detection.weights] if self._setup.regions else [])])
        if self._detection.device == "cuda" != self._device and self._setup.regions:
            raise RunError("--device cuda: PyTorch finds no CUDA device on the node that Ray chose")
        gpus = ray.get_gpu_ids()
        return {"device": self._device, "gpu": str(gpus[0]) if gpus else None}

    def observe(self, window: int) -> pa.Table:
        """The batch for one window. Windows come in order; those stored earlier are not decoded again."""
        observed = Window.nothing() if self._ended else self._work.observed(self._index, window) or self._look(window)
        self._ended = observed.last
        watermark = math.inf if observed.last else (window + 1) * WINDOW
        return Batch(
            self._index, window, watermark, self._view.sightings(observed.observations), observed.gaps
        ).to_arrow()

    def _look(self, window: int) -> Window:
        self._observer = self._observer or self._new_observer()
        observed = self._observer.observe(window)
        self._work.store_observed(self._index, window, observed)
        return observed

    def _new_observer(self) -> VideoObserver | SuppliedObserver:
        source, detection = self._setup.source, self._detection
        if not isinstance(source, Recording):
            return SuppliedObserver(source)
        detect = load_detector(detection.weights, self._setup.regions, self._camera, self._device, detection.threads)
        return VideoObserver(source, detect, detection.rate, detection.threads)
