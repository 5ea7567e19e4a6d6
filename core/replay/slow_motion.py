"""The evidence that each shot is in slow motion: the paper's machines, and tempo and cadence each half second."""

from collections.abc import Mapping
from typing import NamedTuple

import numpy as np

from .cadence import cadence_features
from .fitted import Machine, Model, Network
from .grass import grass_shares
from .looks import PLAY_CLASSES
from .shot_features import machine_for, machine_input, shot_features
from .tempo import SPAN

LONGEST_LONG_REPLAY = 16.0
CLEAR_OF_BOUNDARY = 0.1
FEWEST_FRAMES = 8
# No broadcast has fewer new pictures a second than film, though a poor copy of one may.
FILM_RATE, POOREST_RATE = 23.0, 17.0
HELD_RATE = 0.7  # Of the feed's rate of new pictures.
PROOF, STRONGEST_HINT, SUREST_MOMENT = 6.0, 2.5, 6.0  # Log odds.
ACTIVITY, USUAL_ACTIVITY = 3, 1.5  # A moment's column for the log change between pictures, and its usual value.


class Clues(NamedTuple):
    shot_class: str
    moments: np.ndarray  # A row of features for each sampled frame.
    paper: np.ndarray  # The input of the class's machine.


def gather_clues(frames: np.ndarray, shots: np.ndarray) -> list[Clues | None]:
    """None for graphics, and for shots too short to judge."""
    times, sampled = frames["time"].copy(), np.flatnonzero(frames["sampled"])
    grass = grass_shares(frames["grass"][sampled])
    spans = np.searchsorted(times, [shots["start"] + CLEAR_OF_BOUNDARY, shots["end"] - CLEAR_OF_BOUNDARY]).T
    classes: list[str] = shots["shot_class"].tolist()
    found: list[Clues | None] = []
    for index, (shot_class, (first, last)) in enumerate(zip(classes, spans, strict=True)):
        # A sample looks back, so the first in a shot may have seen the shot before.
        settled = np.searchsorted(times, shots["start"][index] + CLEAR_OF_BOUNDARY + 2 * SPAN)
        own = slice(*np.searchsorted(sampled, [settled, last]))
        if shot_class == "graphic" or last - first < FEWEST_FRAMES or own.start >= own.stop:
            found.append(None)
            continue
        paper = shot_features(frames[settled:last], grass[own], classes, index)
        moments = _moments(frames[first:last], frames[sampled[own]], shot_class)
        found.append(Clues(shot_class, moments, machine_input(paper, shot_class)))
    _compare_rates([each.moments for each in found if each])
    return found


def tempo_input(moments: np.ndarray) -> np.ndarray:
    """Moments drawn towards their shot's mean, and again times their activity: a still scene's cues mean less."""
    steadied = (moments + 2 * moments.mean(axis=0)) / 3
    return np.hstack([steadied, steadied * (steadied[:, [ACTIVITY]] - USUAL_ACTIVITY)])


def opinions(clues: Clues, tempo: Network, machines: Mapping[str, Machine]) -> np.ndarray:
    """The tempo network's mean log odds, and the margin of the paper's machine."""
    log_odds = tempo.log_odds(tempo_input(clues.moments)).clip(-SUREST_MOMENT, SUREST_MOMENT)
    return np.array([log_odds.mean(), machines[machine_for(clues.shot_class)].margin(clues.paper)])


def slow_motion_evidence(frames: np.ndarray, shots: np.ndarray, model: Model) -> np.ndarray:
    """For each shot, the log of how much likelier its pictures are in slow motion than live. NaN where not judged."""
    found = gather_clues(frames, shots)
    evidence = np.array([_evidence(each, model) if each else np.nan for each in found])
    lasting = (shots["shot_class"] == "long") & (shots["end"] - shots["start"] > LONGEST_LONG_REPLAY)
    return np.where(lasting, -np.inf, evidence)


def _evidence(clues: Clues, model: Model) -> float:
    """Held pictures in a moving scene are proof. Anything else could be a calm moment of live play."""
    shortfall, activity = np.median(clues.moments[:, [0, ACTIVITY]], axis=0)
    if shortfall < np.log(HELD_RATE) and activity > 0:
        return PROOF
    return float(
        model.verdict.log_odds(opinions(clues, model.tempo, model.machines)).clip(-STRONGEST_HINT, STRONGEST_HINT)
    )


def _moments(frames: np.ndarray, samples: np.ndarray, shot_class: str) -> np.ndarray:
    """The first two columns hold the rate of new pictures, for `_compare_rates`."""
    cadence = cadence_features(frames, samples["time"] - SPAN)
    framing = np.tile(np.equal(shot_class, PLAY_CLASSES), (len(samples), 1))
    return np.column_stack([cadence[:, 0], cadence, framing, samples["tempo"]]).astype(np.float32)


def _compare_rates(shots: list[np.ndarray]) -> None:
    """Turn rates into a shortfall from the feed's own and an excess over film's, so that conversion is no clue."""
    if not shots:
        return
    usual = np.quantile(np.concatenate([moments[:, 0] for moments in shots]), 0.75).clip(POOREST_RATE, FILM_RATE)
    for moments in shots:
        moments[:, 0] = np.log((moments[:, 0] / usual).clip(0.4, 1))
        moments[:, 1] = np.log((moments[:, 1] / FILM_RATE).clip(1, 2.7))
