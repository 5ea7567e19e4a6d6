"""A camera while its points are being clicked: its picture, the verdict on the points, and saving them."""

from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np

from ..core.detection.supplied import SuppliedBoxes
from ..core.drawing.camera_view import picture_at
from ..core.errors import InputError
from ..core.match.locations import local_path
from ..core.match.spec import Camera, Pitch
from ..core.match.tables import write_numbers
from ..core.media.recording import Recording
from ..core.media.writer import draft_of
from ..core.pitch.markings import landmarks, markings
from ..core.pitch.registration import POINT_COLUMNS, read_points, register
from ..core.setup import open_source
from ..graph.warnings import about_registration


@dataclass(frozen=True)
class EditedCamera:
    name: str
    source: Recording | SuppliedBoxes
    named: Path | None  # The points file that the match file names.
    target: Path
    original: bytes | None  # What the target held before any editing.

    @staticmethod
    def of(camera: Camera, folder: Path, out: Path | None) -> "EditedCamera":
        """Points are saved in `out`; with none, where the match file has them or else beside it."""
        named = local_path(camera.points, folder) if camera.points else None
        target = named if named and not out else (out or folder) / f"{camera.name}_points.csv"
        return EditedCamera(
            camera.name, open_source(camera, folder), named, target, target.read_bytes() if target.is_file() else None
        )

    def describe(self) -> dict[str, Any]:
        start, end = self.source.span
        described = {"name": self.name, "size": self.source.size, "duration": end - start, "file": str(self.target)}
        existing = next((path for path in (self.target, self.named) if path and path.exists()), None)
        try:
            return described | {"points": read_points(existing).tolist() if existing else []}
        except InputError as error:
            return described | {"points": [], "problem": str(error)}

    def picture(self, seconds: float) -> np.ndarray:
        return picture_at(self.source, self.source.span[0] + seconds)

    def save(self, points: np.ndarray) -> str:
        """What to tell the user. Points that a run would refuse do not replace any."""
        register(points, self.source.size)
        with draft_of(self.target) as draft:
            write_numbers(draft, POINT_COLUMNS, [points.round(3)])
            if self.original is not None:
                Path(f"{self.target}.bak").write_bytes(self.original)
        if self.named and self.named.resolve() == self.target.resolve():
            return f"Saved {len(points)} points to {self.target}"
        return f"Saved {len(points)} points to {self.target}. Name it as this camera's 'points' in the match file."


def judge(points: np.ndarray, size: tuple[int, int], pitch: Pitch) -> dict[str, Any]:
    """By the very fit that a run starts from. Places that the camera cannot show are NaN."""
    try:
        registration = register(points, size)
    except InputError as error:
        return {"problem": str(error)}
    camera = registration.camera
    return {
        "error": registration.error,
        "notes": about_registration(registration),
        "rejected": registration.rejected,
        "errors": np.linalg.norm(camera.to_ground(points[:, :2]) - points[:, 2:], axis=1).tolist(),
        "fitted": camera.to_image(points[:, 2:]).tolist(),
        "landmarks": camera.to_image(landmarks(pitch)).tolist(),
        "lines": [camera.to_image(line).round(2).tolist() for line in markings(pitch)],
    }
