"""`touchline render`: a view of a result as a picture or a video."""

from pathlib import Path

from ..broadcast.reel import cut_reel
from ..errors import InputError
from ..media.writer import ALPHA_CODECS, PICTURE_SUFFIXES, VIDEO_SUFFIXES, write_alpha_video, write_picture, write_video
from ..store import Result
from .camera_frames import camera_frames
from .layers import flattened
from .plan_frames import PlanFrames
from .scene import Scene, Selection

BACKDROP = (24, 18, 13)  # Behind the pitch, in files without alpha.


def render(result: Result, view: str, out: Path, selection: Selection) -> None:
    if view == "highlights":
        cut_reel(result, out, selection.span, selection.top, selection.width)
        return
    suffix = out.suffix.lower()
    suffixes = PICTURE_SUFFIXES + VIDEO_SUFFIXES + [".webm"] * (view != "camera")
    if suffix not in suffixes:
        raise InputError(f"--out must end in one of {', '.join(suffixes)}")
    scene = Scene(result, selection)
    if view == "camera":
        _render_camera(scene, out)
    else:
        _render_plan(scene, view, out)


def _render_camera(scene: Scene, out: Path) -> None:
    is_picture = out.suffix.lower() in PICTURE_SUFFIXES
    span = scene.moment() if is_picture else scene.span
    fps, frames = camera_frames(scene, span)
    if not is_picture:
        write_video(out, frames, fps)
    elif first := next(frames, None):
        write_picture(out, first[1])
    else:
        raise InputError(f"nothing was filmed at {span.start:g} s")


def _render_plan(scene: Scene, view: str, out: Path) -> None:
    plan, suffix, rate = PlanFrames(scene), out.suffix.lower(), scene.result.match.rate
    if suffix in PICTURE_SUFFIXES:
        picture = plan.still(view)
        write_picture(out, picture if suffix == ".png" else flattened(picture, BACKDROP))
    elif suffix in ALPHA_CODECS:
        write_alpha_video(out, plan.moving(view), rate)
    else:
        write_video(out, ((time, flattened(each, BACKDROP)) for time, each in plan.moving(view)), rate)
