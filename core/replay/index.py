"""Indexing a broadcast's pictures: `watch` each chunk, then `interpret` all the records together."""

from dataclasses import dataclass
from itertools import pairwise
from pathlib import Path

import numpy as np

from ..match.timeline import Span
from ..media.files import VideoFile
from ..media.recording import SEAM
from ..records import runs
from ..store.tables import SCORED, SHOT_ROW
from .boundaries import find_boundaries
from .fitted import Model, load_model
from .frames import FRAME, HISTORY, measure
from .grammar import is_marked_by_logo, replay_probabilities
from .shots import LONGEST_STING, cut_into_shots
from .slow_motion import PROOF, STRONGEST_HINT, slow_motion_evidence
from .thumbnails import thumbnails

SHIPPED_MODEL = Path(__file__).parent / "model"
# The evidence that slow motion needs. Calm long shots are the usual false alarm, so they need more.
ENOUGH_FOR_LONG, ENOUGH_FOR_NEARER = 0.9, -0.3
OVERRULING_EVIDENCE = (STRONGEST_HINT + PROOF) / 2
GAPS_NAMED = 5


@dataclass(frozen=True)
class ShotIndex:
    shots: np.ndarray  # SHOT_ROW rows that tile the readable video. `score` is the probability of a replay.
    replays: np.ndarray  # SCORED rows, one for each run of replay shots.
    notes: list[str]  # What was approximated or left out.


def watch(file: VideoFile, start: float, end: float, model: Path) -> np.ndarray:
    """FRAME records for the readable frames from `start` up to `end`, in seconds since the file's first frame."""
    batches = measure(thumbnails(file, start - HISTORY, end), load_model(model).looks)
    frames = np.concatenate([np.zeros(0, FRAME), *batches])
    return frames[frames["time"] >= start] if start > 0 else frames


def interpret(frames: np.ndarray, file: VideoFile, model: Path, start: float = 0, end: float = np.inf) -> ShotIndex:
    """The shots and replays in a file's joined records, which were watched from `start` to `end`."""
    if not len(frames):
        return ShotIndex(np.zeros(0, SHOT_ROW), np.zeros(0, SCORED), ["no frame of the video could be decoded"])
    numbers, stretches = load_model(model), _stretches(frames["time"], file.interval)
    shots, openings = cut_into_shots(frames, find_boundaries(frames, stretches, file.interval, numbers.transitions))
    _judge(shots, openings, frames, numbers)
    return ShotIndex(
        shots,
        _replays(shots),
        _notes(frames, stretches, file.interval, Span(start, min(end, file.duration)), "logo" in openings),
    )


def _stretches(times: np.ndarray, interval: float) -> list[slice]:
    breaks = np.flatnonzero(np.diff(times) - interval > max(SEAM, 2 * interval)) + 1
    return [slice(*each) for each in pairwise([0, *breaks.tolist(), len(times)])]


def _judge(shots: np.ndarray, openings: np.ndarray, frames: np.ndarray, model: Model) -> None:
    """Fill in slow motion, replay and score."""
    is_graphic = shots["shot_class"] == "graphic"
    is_sting = is_graphic & (shots["end"] - shots["start"] < LONGEST_STING)
    # The grammar knows a short graphic as a transition, not as a shot.
    after_sting = np.append(False, is_sting[:-1]) & (openings != "break")
    openings = np.where(after_sting, np.where(np.roll(openings, 1) == "logo", "logo", "wipe"), openings)
    if is_sting.all():
        return
    scenes = ~is_sting
    slow, score = _verdicts(shots[scenes], openings[scenes], frames, model)
    shots["slow_motion"][scenes], shots["score"][scenes] = slow, score * ~is_graphic[scenes]
    shots["replay"] = shots["slow_motion"] | (shots["score"] > 0.5)


def _verdicts(
    shots: np.ndarray, openings: np.ndarray, frames: np.ndarray, model: Model
) -> tuple[np.ndarray, np.ndarray]:
    """Whether each shot is in slow motion, and the probability that it is a replay."""
    evidence = slow_motion_evidence(frames, shots, model)
    score = replay_probabilities(shots, openings, evidence, model.grammar)
    enough = np.where(shots["shot_class"] == "long", ENOUGH_FOR_LONG, ENOUGH_FOR_NEARER)
    if is_marked_by_logo(openings):
        enough[score < 0.5] = OVERRULING_EVIDENCE
    else:
        # Short shots alone make no replay, or a highlights edit would be full of them.
        marked = np.isin(openings, ("dissolve", "wipe", "logo"))
        between_logos = np.cumsum(openings == "logo") % 2 == 1
        score[~(marked | np.append(marked[1:], False) | between_logos)] /= 2
    slow = evidence > enough
    score[slow] = np.maximum(score[slow], 1 / (1 + np.exp((enough - evidence)[slow])))
    return slow, score


def _replays(shots: np.ndarray) -> np.ndarray:
    found = []
    for first, last in runs(shots["replay"]):
        gaps = np.flatnonzero(shots["start"][first + 1 : last] > shots["end"][first : last - 1]) + 1
        for run in np.split(shots[first:last], gaps):
            found.append((run["start"][0], run["end"][-1], np.average(run["score"], weights=run["end"] - run["start"])))
    return np.array(found, SCORED)


def _notes(frames: np.ndarray, stretches: list[slice], interval: float, watched: Span, has_logo: bool) -> list[str]:
    notes = []
    if frames["estimated"][frames["sampled"]].mean() > 0.5:
        notes.append("the video gives no usable motion vectors, so motion was estimated from its pictures")
    if not has_logo:
        notes.append("no recurring logo wipe was found, so replays at live speed may be missed")
    starts = [*(frames["time"][each.start] for each in stretches), watched.end]
    ends = [watched.start, *(frames["time"][each.stop - 1] + interval for each in stretches)]
    gaps = [f"{end:.1f} to {start:.1f} s" for end, start in zip(ends, starts, strict=True) if start - end > SEAM]
    if gaps:
        more = f" and {len(gaps) - GAPS_NAMED} more stretches" * (len(gaps) > GAPS_NAMED)
        notes.append(f"the video is damaged or missing from {', '.join(gaps[:GAPS_NAMED])}{more}; no shots there")
    return notes
