"""`--tracker deepsort` as a run's plan holds it: checked before Ray starts, and the maker of its parts."""

from collections.abc import Sequence
from dataclasses import dataclass

from ..errors import InputError
from ..match.spec import Pitch
from ..media.recording import Recording
from ..pitch.camera import CameraModel
from ..setup import CameraSetup
from .follower import DeepSort
from .osnet import Embedder, Weights
from .view import Follower, ZoneView
from .weights import REMEDY
from .zones import Zones

# The benchmark adds its peers here, so that they run through the same zones and tables.
FOLLOWERS: dict[str, type[Follower]] = {"deepsort": DeepSort}


@dataclass(frozen=True)
class PaperPipeline:
    follower: type[Follower]
    weights: Weights | None  # None where no camera has pictures.
    pitch: Pitch
    zones: Zones
    warnings: list[str]

    def describer(self, device: str, threads: int) -> Embedder | None:
        return Embedder(self.weights, device, threads) if self.weights else None

    def view(self, index: int, camera: CameraModel | None, has_pictures: bool) -> ZoneView:
        return ZoneView(index, camera, self.pitch, self.zones, self.follower(has_pictures and bool(self.weights)))


def choose_pipeline(
    tracker: str, reid: str | None, cameras: Sequence[CameraSetup], pitch: Pitch
) -> PaperPipeline | None:
    """None for our own tracker."""
    if tracker not in ("pitch", *FOLLOWERS):
        raise InputError(f"--tracker must be pitch or deepsort, not {tracker!r}")
    if tracker == "pitch" and reid is not None:
        raise InputError("--reid is only for --tracker deepsort")
    if tracker == "pitch" or not cameras:
        return None
    follower, weights = FOLLOWERS[tracker], None
    follower(has_looks=False)  # Fails now if its library is missing.
    blind = [camera.name for camera in cameras if not isinstance(camera.source, Recording)]
    if follower.uses_looks and len(blind) < len(cameras):
        if reid is None:
            raise InputError(f"--tracker {tracker} needs OSNet's weights, which Touchline does not ship; {REMEDY}")
        weights = Weights.load(reid)
    zones = Zones([camera.registration.camera if camera.registration else None for camera in cameras], pitch)
    warnings = [f"camera {name}: has no pictures, so {tracker} followed its boxes by motion alone" for name in blind]
    return PaperPipeline(follower, weights, pitch, zones, warnings)
