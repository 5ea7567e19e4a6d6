"""Whether clicked points still hold for a camera's picture. They are often kept from an earlier match."""

from collections.abc import Iterable
from dataclasses import replace

import numpy as np
from scipy.spatial.transform import Rotation

from ..match.spec import Pitch
from ..media.picture import Picture
from ..pitch.camera import CameraModel
from ..pitch.markings import half_size
from ..pitch.registration import WORST_USABLE_METRES, Registration
from .anchors import Anchors
from .clicks import fit_lines, strokes_in_view
from .findings import refined_registration
from .glance import Moment
from .line_fit import HALF
from .paint import paint_points
from .refusal import Unsure
from .search import FEWEST_SAMPLES
from .verdict import SMALLEST_HALF, Verdict

ANCHOR_SPACING = 1 / 60  # In diagonals of the picture. Even steps on the ground would crowd the faint, far lines.
UNCONFIRMED = "the lines in its picture do not confirm its points; check both and [pitch] with 'touchline calibrate'"


def confirmed(clicked: Registration, moments: Iterable[Moment], pitch: Pitch) -> Registration:
    """Refined at the first moment whose lines agree, or else at the last once the camera's turn is allowed for."""
    picture = None
    for seconds, picture in moments:
        if verdict := fit_lines(clicked, picture.bgr(), pitch):
            return refined_registration(verdict, clicked, seconds)
    if picture is None or (half_size(pitch) < SMALLEST_HALF).any():
        return clicked
    if strokes_in_view(clicked.camera, picture.bgr(), pitch)["weight"].sum() < FEWEST_SAMPLES:
        return clicked
    return _aimed_anew(clicked, picture, seconds, pitch) or replace(clicked, remark=UNCONFIRMED)


def check_against(clicked: Registration, found: Verdict, pitch: Pitch) -> None:
    """Raises if the lines alone put the points far from their places. Another size of pitch is allowed for."""
    points = clicked.right_points
    placed = found.camera.to_ground(points[:, :2]) * half_size(pitch) / found.fit[HALF]
    misses = np.nan_to_num([np.linalg.norm(sign * placed - points[:, 2:], axis=1) for sign in (1, -1)], nan=100)
    if np.median(misses, axis=1).min() > WORST_USABLE_METRES:
        raise Unsure(
            "its points lie far from where its lines put them, so they are of another camera, aim or size",
            "click them again with 'touchline calibrate MATCH.toml --edit', or leave them out",
        )


def _aimed_anew(clicked: Registration, picture: Picture, seconds: float, pitch: Pitch) -> Registration | None:
    camera, points = clicked.camera, clicked.right_points
    for turn in _on_paint(camera, pitch).likely_turns(picture):
        if rough := fit_lines(_turned(clicked, Rotation.from_matrix(turn)), picture.bgr(), pitch):
            now = camera.rays(rough.camera.to_image(points[:, 2:])) @ camera.rotation.T
            then = camera.rays(camera.to_image(points[:, 2:])) @ camera.rotation.T
            known = np.isfinite(now + then).all(axis=1)
            moved = _turned(clicked, exact := Rotation.align_vectors(now[known], then[known])[0])
            if verdict := fit_lines(moved, picture.bgr(), pitch):
                degrees = np.degrees(exact.magnitude())
                remark = (
                    f"it has turned by {degrees:.1f} degrees since its points were clicked; the lines were followed"
                )
                return replace(refined_registration(verdict, moved, seconds), remark=remark)
    return None


def _turned(clicked: Registration, turn: Rotation) -> Registration:
    camera = replace(clicked.camera, rotation=turn.as_matrix() @ clicked.camera.rotation)
    pixels = camera.pixels(clicked.camera.rays(clicked.points[:, :2]) @ camera.rotation.T)
    return replace(
        clicked, camera=camera, points=np.hstack([np.nan_to_num(pixels).round(2), clicked.points[:, 2:]]), error=None
    )


def _on_paint(camera: CameraModel, pitch: Pitch) -> Anchors:
    """Where the points say that the lines are. A hunt needs no more of an anchor than its place."""
    pixels = camera.to_image(paint_points(half_size(pitch), 0.2)[0])
    pixels = pixels[camera.shows(pixels)]
    _, one_a_cell = np.unique(pixels // (ANCHOR_SPACING * np.hypot(*camera.size)), axis=0, return_index=True)
    pixels = pixels[np.sort(one_a_cell)]
    return Anchors(camera, np.hstack([pixels, np.tile((0, 1, 1, 0), (len(pixels), 1))]))
