"""SMPTE timecode, which counts whole frames a second. The libraries for it lack wheels."""

import re
from typing import NamedTuple


class Timecode(NamedTuple):
    fps: int
    skipped: int  # Drop-frame code leaves out so many labels at the start of nine minutes in ten.

    @staticmethod
    def of(rate: float, drop: bool) -> "Timecode":
        """Only the two NTSC rates can drop labels."""
        fps = max(round(rate), 1)
        return Timecode(fps, fps // 15 if drop and fps in (30, 60) else 0)

    def frame(self, label: str) -> int:
        hours, minutes, seconds, frames = map(int, re.split("[:;]", label))
        minutes += 60 * hours
        return (60 * minutes + seconds) * self.fps + frames - self.skipped * (minutes - minutes // 10)

    def label(self, frame: int) -> str:
        short_minute = 60 * self.fps - self.skipped
        tens, rest = divmod(frame, 10 * short_minute + self.skipped)
        seconds, frames = divmod(
            frame + self.skipped * (9 * tens + max(rest - self.skipped, 0) // short_minute), self.fps
        )
        clock = f"{seconds // 3600 % 24:02d}:{seconds // 60 % 60:02d}:{seconds % 60:02d}"
        return f"{clock}{';' if self.skipped else ':'}{frames:02d}"
