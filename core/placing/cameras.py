"""Placing all of a match's cameras: from their lines where they have no points, and on one size of pitch."""

import os
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

import numpy as np
from threadpoolctl import threadpool_limits

from ..detection.choice import load_detector
from ..detection.regions import pyramid
from ..match.spec import Match, Pitch
from ..media.recording import Recording
from ..pitch.markings import half_size
from ..pitch.registration import Registration
from ..setup import CameraSetup, placed, unplaced
from .confirming import UNCONFIRMED, check_against, confirmed
from .findings import found_registration, from_json, to_json
from .glance import glance, moments_of, picture_after
from .line_fit import HALF
from .polishing import CLEARLY_BETTER, NEAR_STATED, NEAR_USUAL, STILL_FITS, best_of, resized
from .refusal import STATE_SIZE, Unsure
from .search import fits_of, judged
from .verdict import Verdict

MOST_AT_ONCE = 4  # Each holds a dozen frames.
Outcome = Registration | str | None  # Placed, refused, or left as it was.


@dataclass(frozen=True)
class Sighted:
    verdict: Verdict
    moment: float
    remark: str | None = None


def place_cameras(setups: list[CameraSetup], match: Match, weights: Path) -> list[CameraSetup]:
    """Each camera that is found stands on the main touchline until `turned`."""
    return with_placements(setups, find_placements(setups, match, weights), match.pitch)


def find_placements(setups: list[CameraSetup], match: Match, weights: Path) -> dict[str, Any]:
    """The `Outcome` for each camera that has pictures. As JSON, so that a later run has the very same numbers."""
    filmed = [setup for setup in setups if isinstance(setup.source, Recording)]
    # The matrices are small, and threads that wait on each other for them cost more than they give.
    with threadpool_limits(1), ThreadPoolExecutor(min(os.cpu_count() or 1, MOST_AT_ONCE)) as pool:
        outcomes = on_one_pitch(list(pool.map(lambda setup: _look(setup, match, weights), filmed)), match)
    return {setup.name: _stored(outcome) for setup, outcome in zip(filmed, outcomes, strict=True)}


def with_placements(setups: list[CameraSetup], placements: dict[str, Any], pitch: Pitch) -> list[CameraSetup]:
    return [_restored(setup, placements.get(setup.name), pitch) for setup in setups]


def on_measured_pitch(match: Match, setups: list[CameraSetup]) -> tuple[Match, list[str]]:
    """The match with the size that its lines show, unless it states one, and what to tell the user."""
    size = next((setup.registration.pitch for setup in setups if setup.registration and setup.registration.pitch), None)
    if size is None:
        return match, []
    shown = f"its markings show a pitch of {size[0]:g} x {size[1]:g} m"
    if _states_size(match):
        stated = f"{match.pitch.length:g} x {match.pitch.width:g} m"
        return match, [f"the match says {stated}, but {shown}; cameras without 'points' follow the markings"]
    measured = match.model_copy(update={"pitch": Pitch(length=size[0], width=size[1])})
    return measured, [f"the match gives no [pitch], and {shown}, which was used"]


def on_one_pitch(looks: list[Sighted | Outcome], match: Match) -> list[Outcome]:
    half, sure = _agreed_size([look.verdict for look in looks if isinstance(look, Sighted)], match)
    return [_on_agreed_size(look, half, sure, match) if isinstance(look, Sighted) else look for look in looks]


def _look(setup: CameraSetup, match: Match, weights: Path) -> Sighted | Outcome:
    assert isinstance(setup.source, Recording)
    try:
        if setup.registration:
            return _refined(setup.registration, setup.source, match, weights)
        return _sighted(setup.source, match, weights)
    except Unsure as reason:
        return str(reason)


def _sighted(recording: Recording, match: Match, weights: Path) -> Sighted:
    seen = glance(moments_of(recording), load_detector(weights, pyramid(recording.size), None, "cpu", 1))
    fits = fits_of(seen, match.pitch)
    verdict = judged(fits, _states_size(match))
    return Sighted(verdict, seen.moment, _overruled_length(fits[0], verdict))


def _overruled_length(free: Verdict, kept: Verdict) -> str | None:
    measured, used = (2 * each.fit[HALF][0] for each in (free, kept))
    if free.measures[0] and abs(measured - used) >= NEAR_STATED[0] and kept.score < CLEARLY_BETTER * free.score:
        return f"its lines suggest a pitch {measured:.0f} m long, but too vaguely to overrule {used:.0f} m"
    return None


def _refined(clicked: Registration, recording: Recording, match: Match, weights: Path) -> Registration | None:
    """On the first frame, where points are usually clicked, or else once the camera has been set up."""
    times = (0, sum(file.duration for file in recording.files) / 2)
    moments = ((seconds, picture) for seconds in times if (picture := picture_after(recording, seconds)))
    registration, sighted = confirmed(clicked, moments, match.pitch), None
    if registration.remark == UNCONFIRMED and not clicked.camera.sweep:
        with suppress(Unsure):
            sighted = _sighted(recording, match, weights)
    if sighted:
        check_against(clicked, sighted.verdict, match.pitch)
    return None if registration is clicked else registration


def _agreed_size(verdicts: list[Verdict], match: Match) -> tuple[np.ndarray, bool]:
    """Half the length and width, and whether the length was stated or measured."""
    half = half_size(match.pitch)
    for axis in (0, 1):
        if measuring := [verdict for verdict in verdicts if verdict.measures[axis]]:
            measured = [verdict.fit[HALF][axis] for verdict in measuring]
            # Midway between two that disagree, both would be wrong.
            clearest = best_of(*measuring).fit[HALF][axis]
            half[axis] = np.median([each for each in measured if 2 * abs(each - clearest) < NEAR_USUAL[axis]])
    return (2 * half).round(1) / 2, _states_size(match) or any(verdict.measures[0] for verdict in verdicts)


def _states_size(match: Match) -> bool:
    """Points are clicked on a pitch of some size too."""
    return "pitch" in match.model_fields_set or any(camera.points for camera in match.cameras)


def _on_agreed_size(sighted: Sighted, half: np.ndarray, sure: bool, match: Match) -> Outcome:
    verdict = sighted.verdict
    if not (sure or verdict.sees_centre):
        return str(Unsure("it sees one end only, and no camera shows the pitch's length", STATE_SIZE))
    if np.abs(verdict.fit[HALF] - half).max() > 0.005:
        verdict = resized(verdict, half, np.ones(2, bool))
        if verdict.doubt or verdict.score < STILL_FITS * sighted.verdict.score:
            return str(Unsure("its lines and the other cameras' show pitches of different sizes"))
    return replace(found_registration(verdict, match.pitch, sighted.moment), remark=sighted.remark)


def _stored(outcome: Outcome) -> dict[str, Any] | str | None:
    return to_json(outcome) if isinstance(outcome, Registration) else outcome


def _restored(setup: CameraSetup, stored: dict[str, Any] | str | None, pitch: Pitch) -> CameraSetup:
    if isinstance(stored, dict):
        return placed(setup, from_json(stored, setup.source.size), pitch)
    return unplaced(setup, stored) if stored else setup
