"""A run's options, apart from its match."""

import math
from dataclasses import dataclass
from pathlib import Path

from ..core.detection.backends import SHIPPED_MODEL
from ..core.detection.choice import check_weights
from ..core.errors import InputError
from ..core.match.timeline import Span


@dataclass(frozen=True)
class Settings:
    span: Span
    weights: Path = SHIPPED_MODEL
    detect_rate: float | None = 10  # None searches every frame.
    device: str = "cpu"
    sound_track: int | None = None
    sound_model: Path | None = None  # None is the shipped one.
    replay_model: Path | None = None

    def check(self) -> None:
        if self.detect_rate is not None and not 2 <= self.detect_rate <= 1000:
            raise InputError("--detect-rate must be from 2 to 1000 a second, or 'all'")
        if self.device not in ("auto", "cpu", "cuda"):
            raise InputError(f"--device must be auto, cpu or cuda, not {self.device!r}")
        if not 0 <= self.span.start < self.span.end:
            raise InputError("--start must be 0 or more, and --end must be after it")
        check_weights(self.weights)

    def describe(self) -> dict[str, object]:
        """For `run.json`."""
        return {
            "detector": "shipped" if self.weights == SHIPPED_MODEL else self.weights.name,
            "detect_rate": self.detect_rate or "all",
            "sound_model": self.sound_model.name if self.sound_model else "shipped",
            "replay_model": self.replay_model.name if self.replay_model else "shipped",
            "start": self.span.start,
            "end": self.span.end if math.isfinite(self.span.end) else None,
        }
