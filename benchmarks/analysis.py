"""How right statistics and events are, on a recorded match."""

from pathlib import Path

from touchline.core.match.spec import parse_match
from touchline.core.match.timeline import Span
from touchline.core.store import Result, open_result
from touchline.graph import run_match
from touchline.lab.play_scoring import pass_scores, players_of, possession_agreement, running_errors
from touchline.lab.simulator import RecordedPlay, rig, simulate
from touchline.lab.simulator.results import TrueResult

from .bench import Bench
from .identity import rendered
from .tables import print_head

RECORDED = 360  # Seconds.
HALVES = {"First half, tuned on": Span(0, 180), "Second half": Span(180, 360)}
MATCH = {"cameras": [{"name": "left", "source": "none.mp4"}]}


def events(bench: Bench) -> None:
    """On the true positions."""
    TrueResult(bench.work / "true", parse_match(MATCH, ""), recorded_play(bench.data), ball=True).finish(RECORDED)
    _print_events(open_result(bench.work / "true"), bench.data)


def from_pixels(bench: Bench) -> None:
    result = run_match(rendered(bench.data, bench.work, "tracab"), bench.work / "tracab-result", overwrite=True)
    _print_events(result, bench.data)
    _print_running(result, recorded_play(bench.data))


def _print_events(result: Result, data: Path) -> None:
    print_head("", "Possession", "Pass F1", "Right", "Found", "Logged")
    for name, span in HALVES.items():
        agreement = possession_agreement(result, data / "trajectories/tracab_possession.parquet", span)
        scores = pass_scores(result, recorded_play(data), data / "trajectories/tracab_events.csv", span)
        print("| {} | {:.1%} | {f1:.3f} | {right} | {found} | {logged} |".format(name, agreement, **scores))


def running(bench: Bench) -> None:
    """Through two simulated cameras, whose boxes have a detector's jitter, misses and false alarms."""
    play = recorded_play(bench.data)
    match = simulate(bench.work / "boxes", rig(2), RECORDED, play=play, video=False)
    _print_running(run_match(match, bench.work / "tracked", overwrite=True), play)


def _print_running(result: Result, play: RecordedPlay) -> None:
    print_head(f"{len(players_of(result, play))} ids", "Mean error", "Worst", "Players within the target")
    for name, errors, target in zip(
        ("Distance", "Top speed"), running_errors(result, play).T, (0.02, 0.05), strict=True
    ):
        within = f"{(abs(errors) <= target).sum()} of {len(errors)} within {target:.0%}"
        print(f"| {name} | {errors.mean():+.1%} | {errors[abs(errors).argmax()]:+.1%} | {within} |")


def recorded_play(data: Path) -> RecordedPlay:
    return RecordedPlay(data / "trajectories/tracab.parquet")
