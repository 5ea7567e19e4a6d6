"""A run's options, apart from its match."""

import math
from dataclasses import dataclass
from os import PathLike, fspath
from pathlib import Path
from typing import Literal

from ..core.deepsort.checks import check_tracker
from ..core.deepsort.osnet import Weights
from ..core.detection.backends import SHIPPED_MODEL
from ..core.detection.choice import check_weights
from ..core.errors import InputError
from ..core.match.locations import local_path, locate
from ..core.match.timeline import Span
from ..core.numbers.reader import check_number_model

Location = str | PathLike[str]


@dataclass(frozen=True)
class Settings:
    span: Span
    weights: Path = SHIPPED_MODEL
    detect_rate: float | None = 10  # None searches every frame.
    device: str = "cpu"
    sound_track: int | None = None
    sound_model: Path | None = None  # None is the shipped one.
    replay_model: Path | None = None
    number_model: Path | None = None
    camera_cpus: float | None = None  # What each camera asks of Ray. None leaves it to the size of the cluster.
    camera_gpus: float | None = None
    record: str | None = None  # Where live feeds are saved.
    tracker: str = "pitch"
    reid: Weights | None = None

    def check(self) -> None:
        if self.detect_rate is not None and not 2 <= self.detect_rate <= 1000:
            raise InputError("--detect-rate must be from 2 to 1000 a second, or 'all'")
        if self.device not in ("auto", "cpu", "cuda"):
            raise InputError(f"--device must be auto, cpu or cuda, not {self.device!r}")
        if not 0 <= self.span.start < self.span.end:
            raise InputError("--start must be 0 or more, and --end must be after it")
        if self.camera_cpus is not None and not (
            self.camera_cpus >= 0.01 and self.camera_cpus % 1 in (0, self.camera_cpus)
        ):
            raise InputError("--camera-cpus must be a fraction from 0.01 up, or a whole number")
        if self.camera_gpus is not None and not (0.01 <= self.camera_gpus <= 1 and self.device != "cpu"):
            raise InputError("--camera-gpus must be from 0.01 to 1, and does not go with --device cpu")
        check_weights(self.weights)
        if self.number_model:
            check_number_model(self.number_model)

    def describe(self) -> dict[str, object]:
        """For `run.json`."""
        return {
            "detector": "shipped" if self.weights == SHIPPED_MODEL else self.weights.name,
            "detect_rate": self.detect_rate or "all",
            "sound_model": self.sound_model.name if self.sound_model else "shipped",
            "replay_model": self.replay_model.name if self.replay_model else "shipped",
            "number_model": self.number_model.name if self.number_model else "shipped",
            "tracker": self.tracker,
            "reid": self.reid and self.reid.name,
            "start": self.span.start,
            "end": self.span.end if math.isfinite(self.span.end) else None,
        }


def settings_from(
    *,
    device: str = "auto",
    detector: Location | None = None,
    detect_rate: float | Literal["all"] | None = None,
    tracker: str = "pitch",
    reid: Location | None = None,
    sound_track: int | None = None,
    sound_model: Location | None = None,
    replay_model: Location | None = None,
    number_model: Location | None = None,
    camera_cpus: float | None = None,
    camera_gpus: float | None = None,
    record: Location | None = None,
    start: float = 0,
    end: float | None = None,
) -> Settings:
    """From the options of `touchline run`."""
    check_tracker(tracker, reid is not None)
    if detect_rate is None:
        # DeepSORT confirms a track by the overlap of its boxes, and so misses runners at a lower rate.
        detect_rate = "all" if tracker == "deepsort" else 10
    return Settings(
        span=Span(start, math.inf if end is None else end),
        weights=_model(detector) or SHIPPED_MODEL,
        detect_rate=None if detect_rate == "all" else detect_rate,
        device=device,
        sound_track=sound_track,
        sound_model=_model(sound_model),
        replay_model=_model(replay_model),
        number_model=_model(number_model),
        camera_cpus=camera_cpus,
        camera_gpus=camera_gpus,
        record=None if record is None else str(locate(record).absolute()),
        tracker=tracker,
        reid=None if reid is None else Weights.load(fspath(reid)),
    )


def _model(location: Location | None) -> Path | None:
    return None if location is None else local_path(location).absolute()
