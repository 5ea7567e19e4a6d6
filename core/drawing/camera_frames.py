"""A scene as a camera filmed it, with its boxes drawn on."""

import math

import pyarrow as pa
import pyarrow.compute as pc

from ..errors import InputError
from ..match.locations import locate
from ..match.timeline import Span
from ..media.reader import Frame, read
from ..media.recording import Recording
from ..setup import open_source
from ..store.pieces import PIECE
from .camera_view import draw_boxes
from .scene import Frames, Scene


def camera_frames(scene: Scene, span: Span) -> tuple[float, Frames]:
    """The frames a second, and the frames."""
    filming = [each.name for each in scene.result.match.cameras if each.source]
    camera = scene.result.camera(scene.selection.camera or next(iter(filming), None))
    if camera.source is None:
        raise InputError(f"camera {camera.name} gave boxes only, so it has no picture to draw on")
    recording = open_source(camera, locate(scene.result.record["folder"]))
    assert isinstance(recording, Recording)
    return 1 / recording.files[0].interval, _boxed(scene, camera.name, recording, span)


def _boxed(scene: Scene, camera: str, recording: Recording, span: Span) -> Frames:
    shrink = recording.size[0] / (scene.selection.width or recording.size[0])
    loaded_until = -math.inf
    for frame in read(recording, span.start, threads=0):
        if not isinstance(frame, Frame) or frame.picture is None:
            continue
        if frame.time >= span.end - 1e-6:
            return
        if frame.time >= loaded_until:
            loaded_until = frame.time + PIECE
            boxes, numbers = _boxes(scene, camera, Span(frame.time - 1, min(loaded_until, span.end) + 1))
        picture = frame.picture.crop(0, 0, *recording.size, shrink)
        draw_boxes(picture, boxes.filter(pc.field("frame") == frame.number), scene.look, numbers, 1 / shrink)
        yield frame.time - span.start, picture


def _boxes(scene: Scene, camera: str, span: Span) -> tuple[pa.Table, dict[int, int]]:
    """With each id's shirt number. The ball stays with a team."""
    boxes = scene.result.boxes(camera, *span, id=scene.who.id)
    if scene.who.team:
        boxes = boxes.filter((pc.field("team") == scene.who.team) | (pc.field("role") == "ball"))
    worn = scene.result.tracks(*span, ["id", "number"]).drop_null().group_by(["id", "number"]).aggregate([])
    return boxes, dict(zip(*worn.to_pydict().values(), strict=True))
