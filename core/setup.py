"""A camera once its inputs have been checked: all that its actor needs to know."""

from dataclasses import dataclass, field, replace

import numpy as np

from .detection.regions import Region, plan_regions, pyramid, share_covered
from .detection.supplied import SuppliedBoxes, probe_boxes
from .errors import InputError
from .match.locations import AnyPath, locate, video_files
from .match.spec import Camera, Pitch
from .media.recording import Recording, probe_recording
from .pitch.camera import CameraModel
from .pitch.markings import RUN_OFF, distance_outside
from .pitch.registration import Registration, register_file

SAMPLES_ACROSS = 320
ENOUGH_COVERED = 0.99
NO_POINTS = "it has no 'points' that place it on the pitch"


@dataclass(frozen=True)
class CameraSetup:
    name: str
    source: Recording | SuppliedBoxes
    registration: Registration | None
    regions: list[Region]
    refusal: str | None = None  # Why it has no registration.
    pitch: Pitch = field(default_factory=Pitch)  # For which the regions were planned.

    @property
    def paths(self) -> list[AnyPath]:
        return [file.path for file in self.source.files] if isinstance(self.source, Recording) else [self.source.path]

    @property
    def model(self) -> CameraModel | None:
        return self.registration.camera if self.registration else None

    def suited_by(self, regions: list[Region], pitch: Pitch) -> bool:
        """Whether observations made in these regions serve this camera's present calibration too."""
        if regions == self.regions or not self.registration:
            return regions == self.regions
        return share_covered(regions, *_standing_room(self.registration, pitch), self.source.size) >= ENOUGH_COVERED


def set_up(camera: Camera, pitch: Pitch, folder: AnyPath) -> CameraSetup:
    """Open and check everything that the camera's entry names, relative to `folder`."""
    try:
        source = open_source(camera, folder)
        registration = register_file(locate(camera.points, folder), source.size) if camera.points else None
        setup = CameraSetup(camera.name, source, None, [])
        return placed(setup, registration, pitch) if registration else unplaced(setup, NO_POINTS)
    except InputError as error:
        raise InputError(f"camera {camera.name}: {error}") from None


def placed(setup: CameraSetup, registration: Registration, pitch: Pitch) -> CameraSetup:
    filmed = isinstance(setup.source, Recording)
    regions = regions_for(registration, pitch, setup.source.size) if filmed else []
    return replace(setup, registration=registration, regions=regions, refusal=None, pitch=pitch)


def unplaced(setup: CameraSetup, why: str) -> CameraSetup:
    """`why` ends a sentence that begins "gave no metres, since"."""
    regions = pyramid(setup.source.size) if isinstance(setup.source, Recording) else []
    return replace(setup, registration=None, regions=regions, refusal=why)


def turned(setup: CameraSetup) -> CameraSetup:
    """On the other touchline, from where the pitch looks just the same."""
    assert setup.registration
    return replace(setup, registration=setup.registration.turned())


def regions_for(registration: Registration | None, pitch: Pitch, size: tuple[int, int]) -> list[Region]:
    return plan_regions(*_standing_room(registration, pitch), size) if registration else pyramid(size)


def open_source(camera: Camera, folder: AnyPath) -> Recording | SuppliedBoxes:
    offset = 0.0 if camera.offset is None else camera.offset
    if camera.source is not None:
        recording = replace(
            probe_recording(video_files(camera.source, folder), offset, camera.size), drift=camera.drift or 0.0
        )
        if camera.size not in (None, recording.size):
            raise InputError(f"'size' is {camera.size}, but the video shows {recording.size}")
        return recording
    assert camera.detections is not None and camera.size and camera.fps and not isinstance(offset, list)
    fps = camera.fps / (1 + (camera.drift or 0.0))
    return probe_boxes(locate(camera.detections, folder).absolute(), camera.size, fps, offset)


def _standing_room(registration: Registration, pitch: Pitch) -> tuple[np.ndarray, np.ndarray]:
    """Pixels at which a tracked person's feet can be, and that person's height there."""
    camera = registration.camera
    across, down = (np.linspace(0, side, SAMPLES_ACROSS) for side in camera.size)
    pixels = np.stack(np.meshgrid(across, down), axis=-1).reshape(-1, 2)
    ground = camera.to_ground(pixels)
    near = distance_outside(registration.on(pitch), ground) < RUN_OFF + 0.5
    heights = camera.person_heights(ground[near])
    usable = heights > 1
    if not usable.any():
        raise InputError("by its points, the picture shows none of the pitch")
    return pixels[near][usable], heights[usable]
