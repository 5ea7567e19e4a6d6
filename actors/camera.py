"""One recorded camera: decode, detect and track in view. Pixels never leave this process."""

import math
import pickle
from dataclasses import dataclass
from functools import partial
from pathlib import Path

import cv2
import pyarrow as pa
import ray

from ..core.deepsort.osnet import Embedder, Weights
from ..core.deepsort.view import ZoneView
from ..core.detection.choice import Detect, cuda_works, load_detector
from ..core.detection.describing import Describer
from ..core.detection.observer import VideoObserver
from ..core.detection.regions import Region
from ..core.detection.supplied import SuppliedObserver
from ..core.errors import RunError
from ..core.match.spec import Pitch
from ..core.media.recording import Recording
from ..core.observations import WINDOW, Window
from ..core.pipelines import Pipeline
from ..core.pitch.registration import Registration
from ..core.placing.following import Recall, following
from ..core.placing.glance import picture_after
from ..core.placing.movements import Movements
from ..core.s3 import patient
from ..core.setup import CameraSetup
from ..core.store.work import Work
from ..core.tracking.sightings import Batch
from ..core.tracking.view import View
from .sharing import require_shared


@dataclass(frozen=True)
class Detection:
    weights: Path
    number_model: Path | None
    rate: float | None  # None searches every frame.
    device: str
    threads: int = 1
    reid: Weights | None = None

    @property
    def device_here(self) -> str:
        return "cuda" if self.device != "cpu" and ray.get_gpu_ids() and cuda_works() else "cpu"

    def placement(self, filming: bool) -> dict[str, object]:
        """Where this process runs. Fails if that will not do."""
        if filming and self.device == "cuda" != self.device_here:
            raise RunError("--device cuda: PyTorch finds no CUDA device on the node that Ray chose")
        gpus = ray.get_gpu_ids()
        return {"device": self.device_here, "gpu": str(gpus[0]) if gpus else None}

    def describer(self) -> Describer | Embedder:
        if self.reid:
            return Embedder(self.reid, self.device_here, self.threads)
        return Describer(self.threads, self.number_model)

    def detector(
        self, registration: Registration | None, regions: list[Region], pitch: Pitch, calibrated: Recall = lambda: None
    ) -> Detect:
        load = partial(load_detector, self.weights, device=self.device_here, threads=self.threads)
        return following(load, registration, regions, pitch, calibrated)

    def observer(self, setup: CameraSetup) -> VideoObserver | SuppliedObserver:
        cv2.setNumThreads(self.threads)
        if not isinstance(setup.source, Recording):
            return SuppliedObserver(setup.source)
        calibrated = partial(picture_after, setup.source, setup.registration.moment if setup.registration else 0)
        detect = self.detector(setup.registration, setup.regions, setup.pitch, calibrated)
        return VideoObserver(setup.source, detect, self.describer(), self.rate, self.threads)


@ray.remote
class CameraActor:
    _view: View | ZoneView
    _ended: bool
    _movements: Movements

    @patient
    def begin(
        self,
        index: int,
        setup: CameraSetup,
        pitch: Pitch,
        detection: Detection,
        work: Work,
        state: bytes | None,
        pipeline: Pipeline,
    ) -> dict[str, object]:
        """Take up a camera, afresh or from a checkpoint, and say where it runs."""
        require_shared(work.result, setup.paths)
        self._index, self._setup, self._detection, self._work = index, setup, detection, work
        filmed = isinstance(setup.source, Recording)
        view = pipeline.view(index, setup.model, pitch, filmed)
        fresh = (view, False, Movements(setup.source.size))
        self._view, self._ended, self._movements = pickle.loads(state) if state else fresh
        self._observer: VideoObserver | SuppliedObserver | None = None
        return detection.placement(filming=bool(setup.regions))

    def state(self) -> bytes:
        return pickle.dumps((self._view, self._ended, self._movements))

    def movements(self) -> list[str]:
        return self._movements.notes

    @patient
    def observe(self, window: int) -> pa.Table:
        """The batch for one window. Windows come in order; those stored earlier are not decoded again."""
        observed = Window.nothing() if self._ended else self._work.observed(self._index, window) or self._look(window)
        self._ended = observed.last
        self._movements.add(observed.observations)
        watermark = math.inf if observed.last else (window + 1) * WINDOW
        return Batch(
            self._index, window, watermark, self._view.sightings(observed.observations), observed.gaps
        ).to_arrow()

    def _look(self, window: int) -> Window:
        self._observer = self._observer or self._detection.observer(self._setup)
        observed = self._observer.observe(window)
        self._work.store_observed(self._index, window, observed)
        return observed


@ray.remote(max_retries=0)
@patient
def observe_ahead(index: int, windows: range, setup: CameraSetup, detection: Detection, work: Work) -> None:
    """Store a camera's later windows, up to the first that somebody else has."""
    require_shared(work.result, setup.paths)
    observer = detection.observer(setup)
    for window in windows:
        if work.observed(index, window):
            return
        observed = observer.observe(window)
        work.store_observed(index, window, observed)
        if observed.last:
            return
