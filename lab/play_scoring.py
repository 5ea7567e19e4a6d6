"""A result's statistics and events against a recorded match whose truth is known."""

from pathlib import Path

import numpy as np
import pyarrow.compute as pc
import pyarrow.parquet as pq
from pyarrow.csv import read_csv
from scipy.optimize import linear_sum_assignment

from ..core.match.timeline import Span
from ..core.store import Result
from ..core.store.marks import marks_of, places_of
from .simulator import RecordedPlay
from .simulator.recorded import SIDES

PASS_SECONDS = 2.0
SAME_PLACE = 2.0  # Metres within which a track is taken for a player.


def players_of(result: Result, play: RecordedPlay) -> dict[int, int]:
    """For each id, the player of the play that it is nearest to most often."""
    rate, marks = result.match.rate, marks_of(result.tracks())
    marks = marks[(marks["id"] > 0) & (marks["frame"] % round(rate) == 0)]
    truth = {frame: play.people(frame / rate) @ (1, 1j) for frame in np.unique(marks["frame"])}
    away = abs(np.array([truth[frame] for frame in marks["frame"]]) - places_of(marks)[:, None])
    near = away.min(axis=1) < SAME_PLACE
    ids, nearest = marks["id"][near], away.argmin(axis=1)[near]
    return {int(each): int(np.bincount(nearest[ids == each]).argmax()) for each in np.unique(ids)}


def running_errors(result: Result, play: RecordedPlay) -> np.ndarray:
    """For each player, the shares by which distance and top speed are off. All of a player's ids count."""
    rate, span, players = result.match.rate, result.extent().span, players_of(result, play)
    places = np.array([play.people(time) @ (1, 1j) for time in np.arange(*span, 1 / rate)])
    speeds = abs(places[round(rate) :] - places[: -round(rate)]) * rate / round(rate)
    found = np.zeros((len(play.names), 2))
    for row in result.stats().people.to_pylist():
        if row["id"] in players:
            distance, top = found[players[row["id"]]]
            found[players[row["id"]]] = distance + row["distance_m"], max(top, row["top_speed"] or 0)
    return found / np.column_stack([speeds.mean(axis=0) * (span.end - span.start), speeds.max(axis=0)]) - 1


def possession_agreement(result: Result, truth: Path, span: Span) -> float:
    """The share of live play in which the right team has the ball. To name no team is wrong."""
    rows = pq.read_table(truth).filter(pc.field("ball_status") == "alive")
    times, teams = (
        rows["time"].to_numpy(),
        np.array(["ab".index(SIDES[side]) for side in rows["possession"].to_pylist()]),
    )
    return float((result.analysis().owners(times) == teams)[span.holds(times)].mean())


def pass_scores(result: Result, play: RecordedPlay, truth: Path, span: Span) -> dict[str, float]:
    """Matched one to one, within two seconds and with the right passer."""
    logged = read_csv(truth).filter(pc.field("event") == "pass")
    logged = logged.filter(span.holds(logged["time"].to_numpy()))
    found, players = result.events(kind="pass"), players_of(result, play)
    found = found.filter(span.holds(found["start"].to_numpy()))
    passers = np.array(
        [play.names[players[each]] if each in players else "" for each in found["id"].to_pylist()], object
    )
    fits = abs(found["start"].to_numpy()[:, None] - logged["time"].to_numpy()) <= PASS_SECONDS
    fits &= passers[:, None] == logged["player"].to_numpy()
    right = int(fits[linear_sum_assignment(fits, maximize=True)].sum())
    return {"f1": 2 * right / (len(found) + len(logged)), "right": right, "found": len(found), "logged": len(logged)}
