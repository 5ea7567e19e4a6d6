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
from .clicks import fit_lines, strain, strokes_in_view
from .findings import refined_registration
from .glance import Moment
from .line_fit import HALF
from .paint import paint_points
from .refusal import Unsure
from .search import FEWEST_SAMPLES
from .verdict import SMALLEST_HALF, Verdict

ANCHOR_SPACING = 1 / 60  # In diagonals of the picture. Even steps on the ground would crowd the faint, far lines.
# In errors of a click: the miss from which other explanations are tried. Each error costs this share of a score.
STRAINED, STRAIN_COST = 2.0, 0.02
LEAST_METRES, LEAST_DEGREES = 1.5, 0.3  # Less of a difference is put down to the clicks.
Explanation = tuple[Verdict, Registration]  # With the points as it needs them.
UNCONFIRMED = "the lines in its picture do not confirm its points; check both and [pitch] with 'touchline calibrate'"


def confirmed(clicked: Registration, moments: Iterable[Moment], pitch: Pitch) -> Registration:
    """Refined at the first moment whose lines agree. Failing that, another aim or size of pitch may explain them."""
    picture, verdict = None, None
    for seconds, picture in moments:  # noqa: B007 (the last is used)
        if verdict := fit_lines(clicked, picture.bgr(), pitch):
            break
    if verdict and strain(verdict) < STRAINED:
        return refined_registration(verdict, clicked, seconds)
    if picture is None or not (verdict or _shows_lines(clicked.camera, picture, pitch)):
        return clicked
    others = filter(None, (explain(clicked, picture, pitch) for explain in (_resized, _aimed)))
    best = max(others, key=lambda each: _merit(each[0]), default=None)
    if best and strain(best[0]) < 2 * STRAINED and not (verdict and _merit(verdict) > _merit(best[0])):
        return refined_registration(*best, seconds)
    return refined_registration(verdict, clicked, seconds) if verdict else replace(clicked, remark=UNCONFIRMED)


def check_against(clicked: Registration, found: Verdict, pitch: Pitch) -> None:
    """Raises if the lines alone put the points far from their places. They may be scaled to the match's pitch."""
    points = clicked.right_points
    placed = found.camera.to_ground(points[:, :2])
    scales = [sign * scale for sign in (1, -1) for scale in (1, half_size(pitch) / found.fit[HALF])]
    misses = np.nan_to_num([np.linalg.norm(scale * placed - points[:, 2:], axis=1) for scale in scales], nan=100)
    if np.median(misses, axis=1).min() > WORST_USABLE_METRES:
        raise Unsure(
            "its points lie far from where its lines put them, so they are of another camera, aim or size",
            "click them again with 'touchline calibrate MATCH.toml --edit', or leave them out",
        )


def _shows_lines(camera: CameraModel, picture: Picture, pitch: Pitch) -> bool:
    """A small-sided pitch's are not those of the Laws."""
    is_full_size = (half_size(pitch) >= SMALLEST_HALF).all()
    return bool(is_full_size and strokes_in_view(camera, picture.bgr(), pitch)["weight"].sum() >= FEWEST_SAMPLES)


def _merit(verdict: Verdict) -> float:
    return verdict.score * (1 - STRAIN_COST * strain(verdict))


def _resized(clicked: Registration, picture: Picture, pitch: Pitch) -> Explanation | None:
    verdict = fit_lines(clicked, picture.bgr(), pitch, any_size=True)
    if verdict is None or 2 * np.abs(verdict.fit[HALF] - half_size(pitch)).max() < LEAST_METRES:
        return None
    remark = "its points and lines show a pitch of {:.0f} x {:.0f} m; check [pitch]".format(*2 * verdict.fit[HALF])
    return verdict, replace(clicked, remark=remark)


def _aimed(clicked: Registration, picture: Picture, pitch: Pitch) -> Explanation | None:
    camera, ground = clicked.camera, clicked.right_points[:, 2:]
    anchors = _on_paint(camera, pitch)
    for turn in anchors.likely_turns(picture) if anchors else ():
        if rough := fit_lines(_turned(clicked, Rotation.from_matrix(turn)), picture.bgr(), pitch):
            now, then = (camera.rays(each.to_image(ground)) @ camera.rotation.T for each in (rough.camera, camera))
            known = np.isfinite(now + then).all(axis=1)
            exact = Rotation.align_vectors(now[known], then[known])[0]
            if (degrees := np.degrees(exact.magnitude())) < LEAST_DEGREES:
                return None
            if verdict := fit_lines(moved := _turned(clicked, exact), picture.bgr(), pitch):
                remark = f"it has turned by {degrees:.1f} degrees since its points were clicked; its lines are used"
                return verdict, replace(moved, remark=remark)
    return None


def _turned(clicked: Registration, turn: Rotation) -> Registration:
    camera = replace(clicked.camera, rotation=turn.as_matrix() @ clicked.camera.rotation)
    pixels = camera.pixels(clicked.camera.rays(clicked.points[:, :2]) @ camera.rotation.T)
    return replace(
        clicked, camera=camera, points=np.hstack([np.nan_to_num(pixels).round(2), clicked.points[:, 2:]]), error=None
    )


def _on_paint(camera: CameraModel, pitch: Pitch) -> Anchors | None:
    """Where the points say that the lines are. A hunt needs no more of an anchor than its place."""
    pixels = camera.to_image(paint_points(half_size(pitch), 0.2)[0])
    if not len(pixels := pixels[camera.shows(pixels)]):
        return None
    _, one_a_cell = np.unique(pixels // (ANCHOR_SPACING * np.hypot(*camera.size)), axis=0, return_index=True)
    pixels = pixels[np.sort(one_a_cell)]
    return Anchors(camera, np.hstack([pixels, np.tile((0, 1, 1, 0), (len(pixels), 1))]))
