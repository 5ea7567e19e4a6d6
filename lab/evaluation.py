"""`touchline evaluate`: a result against a truth file, whose columns say what to score."""

from pathlib import Path

import cv2
import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from ..core.boxes import feet, iou
from ..core.errors import InputError
from ..core.match.tables import find_header
from ..core.match.timeline import Span
from ..core.records import from_arrow, records
from ..core.store import Result
from ..core.store.tables import SHOT_ROW
from .replay.scoring import score_shots
from .scoring import Rows, hota, matches, nearness, team_accuracy
from .sound.scoring import score_sound
from .truth import read_outlines, true_boxes, true_people

BOX = ("left", "top", "width", "height")


def evaluate(
    result: Result, truth: Path, camera: str | None = None, outline: Path | None = None, online: bool = False
) -> dict[str, float]:
    """Scores in percent, and errors in metres. The ball is not scored. `online` scores the tracks that went on air."""
    if not result.record["published"]:
        raise InputError("this result has not finished, so there is nothing to score")
    columns = _columns(truth)
    if online:
        result = result.online()
        if "x" not in columns or not result.tracks(columns=["id"]).num_rows:
            raise InputError("--online needs a truth in metres, and a result that still has its _work folder")
    if "frame" not in columns:
        return _score_broadcast(result, truth, "shot_class" in columns)
    if "x" in columns:
        return _score_tracks(result, truth)
    boxes = _people(result.boxes(result.camera(camera).name))
    if result.record["settings"]["start"] or result.record["settings"]["end"]:
        raise InputError("boxes are scored on a whole recording, and this result is a trial on part of one")
    return _score_box_tracks(boxes, truth) if "id" in columns else _score_detections(boxes, truth, outline)


def median_error(result: Result, truth: Path) -> float | None:
    """Metres between true and tracked positions, paired in each tick; None if none is within five metres."""
    return _median_error(*_positions(result, truth))


def _columns(truth: Path) -> list[str]:
    try:
        return find_header(truth, ["start", "end"])[2]
    except InputError:
        return find_header(truth, ["frame"])[2]


def _score_broadcast(result: Result, truth: Path, has_shots: bool) -> dict[str, float]:
    """The truth counts seconds from the start of the feed's file."""
    files = (result.record["broadcast"] or {}).get("files", [])
    if len(files) != 1:
        raise InputError(f"{truth} labels one broadcast file, and this result indexes {len(files)}")
    offset = files[0]["start"]
    if has_shots:
        shots = from_arrow(result.shots(), SHOT_ROW)
        shots = records(SHOT_ROW, shots, start=shots["start"] - offset, end=shots["end"] - offset)
        return score_shots(shots, truth, files[0]["name"])
    sound, cheers = result.sound(), result.events().filter(pc.field("kind") == "crowd")
    spans = np.column_stack([cheers["start"], cheers["end"]]) - offset
    return score_sound(sound["time"].to_numpy() - offset, sound["label"].to_numpy(), spans, truth)


def _score_tracks(result: Result, path: Path) -> dict[str, float]:
    truth, found = _positions(result, path)
    error = _median_error(truth, found)
    return hota(truth, found, nearness) | ({} if error is None else {"median_error_m": error})


def _positions(result: Result, path: Path) -> tuple[Rows, Rows]:
    truth, settings = true_people(path, ("x", "y")), result.record["settings"]
    # A trial on part of a match is scored on that part.
    truth = _only(truth, Span(settings["start"], settings["end"] or np.inf).holds(truth.frames / result.match.rate))
    return truth, _rows(_people(result.tracks()), ("x", "y"), "id")


def _median_error(truth: Rows, found: Rows) -> float | None:
    true, ours = matches(truth, found, nearness, 0.05).T
    errors = np.linalg.norm(truth.shapes[true] - found.shapes[ours], axis=1)
    return float(np.median(errors)) if len(errors) else None


def _score_box_tracks(boxes: pa.Table, path: Path) -> dict[str, float]:
    return hota(true_people(path, BOX), _rows(boxes, BOX, "id"), iou)


def _score_detections(boxes: pa.Table, path: Path, outline: Path | None) -> dict[str, float]:
    """Only frames that the truth labels count, since it may label few."""
    (truth, roles), found = true_boxes(path, BOX), _rows(boxes, BOX, "team")
    counted, offered = roles != "ball", np.isin(found.frames, truth.frames)
    if outline:
        outlines = read_outlines(outline)
        counted, offered = counted & _inside(truth, outlines), offered & _inside(found, outlines)
    truth, roles = _only(truth, counted), roles[counted]
    found, found_roles = _only(found, offered), boxes["role"].to_numpy()[offered]
    if not len(roles):
        raise InputError(f"{path} labels nobody who could be scored")
    true, ours = matches(truth, found).T
    outfield = roles[true] == "player"
    scores = {
        "F1": 200 * len(true) / (len(truth.frames) + len(found.frames)),
        "precision": 100 * len(true) / max(len(found.frames), 1),
        "recall": 100 * len(true) / len(truth.frames),
    }
    if outfield.any():
        scores["team_accuracy"] = team_accuracy(truth.labels[true[outfield]], found.labels[ours[outfield]])
    for role in ("goalkeeper", "referee"):
        if labelled := np.sum(roles == role):
            scores[f"{role}_role"] = float(100 * np.sum((roles[true] == role) & (found_roles[ours] == role)) / labelled)
    return scores


def _people(table: pa.Table) -> pa.Table:
    return table.filter(pc.field("role") != "ball")


def _rows(table: pa.Table, shape: tuple[str, ...], label: str) -> Rows:
    return Rows(
        table["frame"].to_numpy(),
        table[label].to_numpy(),
        np.column_stack([table[name] for name in shape]).astype(float),
    )


def _only(rows: Rows, chosen: np.ndarray) -> Rows:
    return Rows(*(column[chosen] for column in rows))


def _inside(boxes: Rows, outlines: dict[int, np.ndarray]) -> np.ndarray:
    """A frame with no outline is not scored."""
    places = zip(boxes.frames, feet(boxes.shapes).tolist(), strict=True)
    return np.array(
        [frame in outlines and cv2.pointPolygonTest(outlines[frame], at, False) >= 0 for frame, at in places], bool
    )
