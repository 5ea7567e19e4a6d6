"""How well offsets, drift and periods are found, and what the search costs."""

import re
import shutil
import time
from dataclasses import replace
from pathlib import Path

import numpy as np
from scipy.signal import fftconvolve
from touchline.core.detection.supplied import COLUMNS, SuppliedBoxes
from touchline.core.match.spec import Match, load_match
from touchline.core.match.tables import read_numbers, write_numbers
from touchline.core.media.recording import Recording, file_starts
from touchline.core.media.writer import write_video
from touchline.core.observations import OBSERVATION
from touchline.core.periods.finding import find_periods
from touchline.core.records import records
from touchline.core.sound.blocks import RATE, read_blocks
from touchline.core.sound.track import probe_sound
from touchline.core.store.folder import Folder
from touchline.core.sync.looks import BoxLook, thinned
from touchline.core.sync.search import Search
from touchline.core.sync.senses import Witness
from touchline.core.sync.sound import describe, sound_lag
from touchline.core.sync.timetable import Clock, Reel, solve_finally
from touchline.graph.plan import Plan, plan_match
from touchline.graph.settings import settings_from
from touchline.graph.survey import Survey
from touchline.lab.simulator import RecordedPlay, SimulatedCamera, rig, simulate
from touchline.lab.simulator.filming import KITS, detect, film
from touchline.lab.simulator.matchday import Matchday, marks_of
from touchline.lab.simulator.writing import ENCODING

from .bench import Bench
from .footage import looped

HALF, DRIFT, LATE = 2700, 150e-6, 187.3
# The match times that each camera's files hold. The first camera's last two are chapters.
TAKES: list[list[tuple[float, float]]] = [[(0, 150), (420, 500), (500, 580)], [(-73.42, 131), (384.77, 560)]]


class LongPlay(RecordedPlay):
    """Fifteen real minutes forwards, backwards, and forwards again across the pitch, so that no play repeats."""

    def people(self, time: float) -> np.ndarray:
        lap, part = divmod(time, 900)
        return super().people(900 - part if lap % 2 else part) * (1, -1 if lap // 2 % 2 else 1)


class Cut(BoxLook):
    """Part of a file of detections, which shows no more of itself than a video would for the same cost."""

    is_cheap = False

    def __init__(self, whole: BoxLook, start: float, end: float, key_frames: float) -> None:
        self._whole, self._start, self.duration, self.still_interval = whole, start, end - start, key_frames

    def excerpt(self, start: float, end: float) -> np.ndarray:
        rows = self._whole.excerpt(self._start + max(start, 0), self._start + min(end, self.duration))
        return records(OBSERVATION, rows, time=rows["time"] - self._start)

    def stills(self, start: float, end: float, spacing: float) -> np.ndarray:
        return thinned(thinned(self.excerpt(start - start % -self.still_interval, end), self.still_interval), spacing)


def accuracy(bench: Bench) -> None:
    data, work = bench.data, bench.work
    speed(replace(bench, lengths=[10]))
    six_cameras(data, work, 20)
    drift(data, work)
    long_stops(work, 10)
    stops(data, work)
    sound(data, 20)
    periods(data)


def speed(bench: Bench) -> None:
    """On `two-cameras`, repeated to each length."""
    for length in bench.lengths:
        match = _without_offsets(bench.data / "two-cameras", bench.work / f"sync-{length}")
        for video in (bench.data / "two-cameras").glob("*.mp4"):
            looped(video, length, match.with_name(video.name))
        print(f"{length} s of two cameras: offset {_surveyed(match).match.cameras[1].offset}")


def six_cameras(data: Path, work: Path, trials: int) -> None:
    """Against no shift at all, since the published cameras are not all in step."""
    match = _without_offsets(data / "six-cameras", work / "sync-six")
    found = []
    for trial in range(trials + 1):
        shifts = np.append(0, np.random.default_rng(trial).integers(-250, 251, 5) * (trial > 0))
        for camera, shift in zip(load_match(match).cameras, shifts, strict=True):
            rows = read_numbers(data / f"six-cameras/{camera.detections}", COLUMNS) - (shift, 0, 0, 0, 0, 0)
            write_numbers(match.with_name(f"{camera.detections}"), COLUMNS, [rows[rows[:, 0] >= 0]])
        found.append(np.array([camera.offset for camera in _surveyed(match, trial == 0).match.cameras]) - shifts / 25)
    print(f"six-cameras as published: {found[0].round(3)}")
    print(f"Shifted {trials} times, the worst error of each against that: {np.abs(found - found[0]).max(0).round(3)}")


def drift(data: Path, work: Path) -> None:
    play, (left, right) = LongPlay(data / "trajectories/soccertrack.parquet"), rig(2)
    cameras = [replace(left, fps=10), replace(right, fps=10)]
    match = _bare_match(work / "sync-drift", cameras)
    if not (done := match.with_name("written")).exists():
        for camera in (cameras[0], replace(right, fps=10 / (1 + DRIFT), offset=LATE)):
            rows = detect(play, camera, HALF + camera.offset, np.random.default_rng(int(camera.offset)))
            write_numbers(match.with_name(f"{camera.name}_detections.csv"), COLUMNS, (each.round(2) for each in rows))
        done.touch()
    found = _surveyed(match).match.cameras[1]
    errors = np.add(found.offset or 0, np.array([0, HALF]) * ((found.drift or 0) - DRIFT)) - LATE
    print(f"45 minutes, {LATE} s late: drift {found.drift}; error at the start and the end {errors.round(4)} s")


def long_stops(work: Path, trials: int) -> None:
    """The recordings of `drift`, each started late, stopped for up to 15 minutes, and cut into chapters."""
    plan = plan_match(work / "sync-drift/match.toml", settings_from())
    wholes = [BoxLook(camera.source) for camera in plan.cameras if isinstance(camera.source, SuppliedBoxes)]

    def search(edges: list[np.ndarray], key_frames: float) -> Search:
        witnesses = []
        for number, (whole, camera, own) in enumerate(zip(wholes, plan.cameras, edges, strict=True)):
            looks = [Cut(whole, start, end, key_frames) for start, end in own]
            starts = file_starts(None if number else 0.0, len(looks))
            clock = Clock([look.duration for look in looks], starts, None if number else 0.0)
            witnesses.append(Witness(clock, [None] * len(looks), looks, camera.model))
        (found := Search(witnesses)).watch([0, 1], plan.match.pitch)
        return found

    worst, wrong = [], 0
    for trial in range(trials):
        random, key_frames = np.random.default_rng(trial), (1, 10)[trial % 2]
        cuts = random.uniform((0, 400, 900, 1300), (300, 600, 1200, 1800), (2, 4))
        edges = [np.array([(a, b), (b, c), (d, HALF)]) for a, b, c, d in cuts]
        found = search(edges, key_frames)
        table = solve_finally([witness.clock for witness in found.witnesses], found.links)
        errors = [
            table.match_time(Reel(1, file), own - edges[1][file, 0])
            - table.match_time(Reel(0, file), LATE + own * (1 + DRIFT) - edges[0][file, 0])
            for file in range(3)
            for own in edges[1][file]
        ]
        worst.append(np.abs(errors).max())
        wrong += len(search([np.array([(0, cuts[0, 2])]), np.array([(cuts[0, 2], HALF)])], key_frames).links)
    print(f"Stopped for different lengths, the worst error in each trial: {np.round(worst, 3)} s")
    print(f"Links found between recordings of different play, in {trials} trials: {wrong}")


def stops(data: Path, work: Path) -> None:
    play = LongPlay(data / "trajectories/soccertrack.parquet")
    cameras = [replace(camera, fps=5) for camera in rig(2, size=(1280, 720))]
    match = _bare_match(work / "sync-stops", cameras)
    match.write_text(re.sub(r'detections = "(\w+)_detections.csv"', r'source = "\1"', match.read_text()))
    for camera, takes in zip(cameras, TAKES, strict=True):
        match.with_name(camera.name).mkdir(exist_ok=True)
        for number, (start, end) in enumerate(takes):
            if not (path := match.parent / camera.name / f"{number}.mp4").exists():
                pictures = film(play, replace(camera, offset=start), end, KITS, 0)
                write_video(path, pictures, camera.fps, ENCODING | {"g": "10"})
    recordings = [camera.source for camera in _surveyed(match).cameras if isinstance(camera.source, Recording)]
    one, other = (np.array(source.first_times) for source in recordings)
    true_one, true_other = (np.array(takes)[:, 0] for takes in TAKES)
    errors = (other - one[:2]) - (true_other - true_one[:2])
    print(f"Stopped for 270 s and 254 s: offsets {one} and {other}; error in each half {errors.round(4)} s")


def sound(data: Path, trials: int) -> None:
    """Real crowds through two made-up echoes, with real commentary 10 dB louder on one side."""
    crowd, talk = (_samples(data / "sound/check", *kinds) for kinds in (["crowd", "singing"], ["commentary"]))
    random, length = np.random.default_rng(0), 40 * RATE

    def echoed(samples: np.ndarray) -> np.ndarray:
        echo = random.normal(size=RATE // 2) * np.exp(-np.arange(RATE // 2) / 600)
        return samples + fftconvolve(samples, echo / np.linalg.norm(echo))[: len(samples)]

    camera, errors, strangers = describe(echoed(crowd)), [], 0
    for _ in range(trials):
        start, speech = (random.integers(len(each) - length) for each in (crowd, talk))
        shared, voice = echoed(crowd[start:][:length]), 4.5 * talk[speech:][:length]
        lag = sound_lag(describe(shared + voice), camera)
        errors += [abs(lag.seconds - start / RATE)] if lag else []
        strangers += sound_lag(describe(shared[::-1] + voice), camera) is not None
    print(f"Sound: {len(errors)} of {trials} found, at worst {max(errors):.3f} s off; {strangers} strangers matched")


def _samples(folder: Path, *kinds: str) -> np.ndarray:
    """The first minute of each recording, equally loud."""
    tracks = filter(None, (probe_sound(path) for kind in kinds for path in sorted((folder / kind).iterdir())))
    parts = [block.samples[RATE:-RATE] for track in tracks for block in read_blocks(track, 0, 60)]
    return np.concatenate([part / part.std() for part in parts if part.any()])


def periods(data: Path) -> None:
    match = Match.model_validate({"cameras": [{"name": "any", "source": "any"}]})
    for name, seconds in (("tracab", 360), ("soccertrack", 900)):
        play = RecordedPlay(data / f"trajectories/{name}.parquet")
        day = Matchday(play, seconds / 2, warm_up=900, interval=900)
        for kits in (True, False):
            found, _ = find_periods(marks_of(day, day.seconds, kits), match)
            errors = np.array([(period.start, period.end) for period in found]) - day.periods
            marks = marks_of(play, seconds, kits)
            clips = [marks[start:][:size] for size in (30, 60, 120, 240) for start in range(0, seconds - size, 20)]
            split = sum(bool(find_periods(clip, match)[0]) for clip in clips)
            print(f"{name}, kits {kits}: errors {errors.tolist()} s; {split} of {len(clips)} clips not one period")


def _surveyed(match: Path, timed: bool = True) -> Plan:
    plan, began = plan_match(match, settings_from()), (time.process_time(), time.perf_counter())
    plan = Survey(Folder.at(match.with_name("result")), {}).complete(plan)
    if timed:
        print(f"\nSearched in {time.process_time() - began[0]:.1f} s of CPU, {time.perf_counter() - began[1]:.1f} s")
    return plan


def _without_offsets(original: Path, folder: Path) -> Path:
    folder.mkdir(parents=True, exist_ok=True)
    for points in original.glob("*_points.csv"):
        shutil.copyfile(points, folder / points.name)
    (folder / "match.toml").write_text(re.sub(r"offset = .*\n", "", (original / "match.toml").read_text()))
    return folder / "match.toml"


def _bare_match(folder: Path, cameras: list[SimulatedCamera]) -> Path:
    """The cameras' points and a match file with no offsets, for sources that are written later."""
    return _without_offsets(simulate(folder / "points", cameras, 1, video=False).parent, folder)
