"""How well cameras are placed, refined and followed, and what that costs."""

import time
from collections.abc import Iterator
from dataclasses import replace
from functools import cache
from itertools import islice
from pathlib import Path

import cv2
import numpy as np
from touchline.core.detection.backends import SHIPPED_MODEL
from touchline.core.detection.choice import Detect, load_detector
from touchline.core.detection.regions import pyramid
from touchline.core.errors import InputError
from touchline.core.match.spec import Match, Pitch, match_of_videos
from touchline.core.match.tables import read_numbers
from touchline.core.media.recording import probe_recording
from touchline.core.pitch.camera import CameraModel
from touchline.core.pitch.markings import half_size
from touchline.core.pitch.registration import POINT_COLUMNS, Registration, register
from touchline.core.placing.anchors import Anchors
from touchline.core.placing.cameras import Outcome, Sighted, on_one_pitch
from touchline.core.placing.clicks import fit_lines
from touchline.core.placing.confirming import UNCONFIRMED, confirmed
from touchline.core.placing.findings import refined_registration
from touchline.core.placing.following import Follower
from touchline.core.placing.glance import Moment, glance, moments_of
from touchline.core.placing.refusal import Unsure
from touchline.core.placing.search import fits_of, judged
from touchline.core.placing.verdict import spread_in_view
from touchline.lab.simulator.mounts import knocked, picture_of, random_mount

from .bench import Bench
from .tables import print_head

RIGS = range(50, 100)  # Seeds that the method was not developed on.
GOOD, WRONG = 0.5, 1.0
STILL_SIZE = (1280, 720)  # They are stored stretched to a square.
UNSTATED = match_of_videos(["camera.mp4"])
SIZES = {"stated": UNSTATED.model_copy(update={"pitch": Pitch()}), "not stated": UNSTATED}
TO_FULL_HD = (0.625, 0.625, 1, 1)
Result = float | str  # Metres, or why it was refused.


def rigs(bench: Bench) -> None:
    """Rendered frames, each camera alone."""
    first = [_rig(seed, stated=False) for seed in RIGS]
    second = [_rig(seed, True) if "[pitch]" in str(each) else each for seed, each in zip(RIGS, first, strict=True)]
    _table({"Rigs, size not stated": first, "Rigs, size stated where the refusal asks for it": second})


def _rig(seed: int, stated: bool) -> Result:
    mount = random_mount(seed)
    camera, match = mount.camera.model, UNSTATED.model_copy(update={"pitch": mount.pitch} if stated else {})
    ground = spread_in_view(camera, half_size(mount.pitch))
    [outcome] = _placed(mount.moments(seed), camera.size, [match])
    return _result(f"rig {seed}", outcome, np.hstack([camera.to_image(ground), ground]))


def stills(bench: Bench) -> None:
    data = bench.data
    landmarks = read_numbers(data / "pitch-landmarks/landmarks.csv", ("x", "y"))
    trained_on = {path.name.split("_")[0] for path in data.glob("players-stadium/images/*/*")}
    results: dict[str, list[Result]] = {}
    for path in sorted(data.glob("pitch-landmarks/images/*/*.jpg"), key=lambda path: path.name):
        labels = np.loadtxt(data / "pitch-landmarks/labels" / path.parent.name / f"{path.stem}.txt", ndmin=2)
        labels = labels[0, 5:].reshape(-1, 3)
        truth = np.hstack([labels[:, :2] * STILL_SIZE, landmarks])[labels[:, 2] > 0]
        if np.linalg.det(np.cov(truth.T)[:2, 2:]) > 0:
            print(f"{path.name}: left out, since its labels are mirrored")
            continue
        picture = picture_of(cv2.resize(np.asarray(cv2.imread(str(path))), STILL_SIZE, interpolation=cv2.INTER_CUBIC))
        for size, outcome in zip(SIZES, _placed(iter([(0, picture)]), STILL_SIZE, [*SIZES.values()]), strict=True):
            result = _result(f"{path.name[:16]}, size {size}", outcome, truth)
            for group in ["All stills", *["Unseen matches"] * (path.name.split("_")[0] not in trained_on)]:
                results.setdefault(f"{group}, size {size}", []).append(result)
    _table(results)


def crops(bench: Bench) -> None:
    """Narrower parts of the two wide cameras' pictures, whose lens is then far off centre."""
    random, results = np.random.default_rng(0), dict[str, list[Result]]()
    for video, table in _two_cameras(bench.data):
        frames = _full_hd(video)
        for _ in range(20):
            size = (width := 32 * int(random.integers(30, 50)), width * 9 // 16)
            left, top = int(random.integers(1920 - size[0])), int(random.integers(160))
            truth = table * TO_FULL_HD - (left, top, 0, 0)
            truth = truth[((truth[:, :2] > 0) & (truth[:, :2] < size)).all(axis=1)]
            parts = (picture_of(frame[top : top + size[1], left : left + size[0]].copy()) for frame in frames)
            for name, outcome in zip(SIZES, _placed(enumerate(parts), size, [*SIZES.values()]), strict=True):
                result = _result(f"{video.stem} {size} at {left}, {top}, size {name}", outcome, truth)
                results.setdefault(f"Crops, size {name}", []).append(result)
    _table(results)


def points(bench: Bench) -> None:
    """But for the turned camera, every figure is for clicks that the fit never saw."""
    table = read_numbers(bench.data / "panorama/wide_points.csv", POINT_COLUMNS)
    misses = [_miss(register(np.delete(table, row, 0), (6500, 1000)).camera, table[[row]]) for row in range(len(table))]
    print(f"Panorama: a left-out point misses by a median of {np.median(misses):.2f} m")
    random = np.random.default_rng(0)
    for video, table in _two_cameras(bench.data):
        recording = probe_recording([video], 0)
        [found] = _placed(moments_of(recording), recording.size, [UNSTATED])
        print(f"{video.stem}, from its lines alone: {_result(video.stem, found, table):.2f} m")
        picture = next(moments_of(recording))[1].bgr()
        pairs: list[list[float]] = []
        while len(pairs) < 10:
            order = random.permutation(table)
            try:
                clicked = register(order[:6], recording.size)
            except InputError:
                continue
            verdict = fit_lines(clicked, picture, Pitch())
            pairs.append([_miss(each.camera, order[6:]) for each in (clicked, verdict or clicked)])
        alone, refined = np.array(pairs).T
        print(f"  six random clicks: median {np.median(alone):.2f} m, worst {alone.max():.2f} m")
        print(f"  with the lines: median {np.median(refined):.2f} m, worst {refined.max():.2f} m")
        clicked, followed = register(table, recording.size), []
        for degrees in random.uniform(-3, 3, (10, 3)):
            pixels, moved = knocked(picture, clicked.camera, degrees)
            truth = np.hstack([moved.pixels(clicked.camera.rays(table[:, :2]) @ moved.rotation.T), table[:, 2:]])
            turned = confirmed(clicked, [(0, picture_of(pixels))], Pitch())
            followed += [_miss(turned.camera, truth[moved.shows(truth[:, :2])])] * (turned.remark != UNCONFIRMED)
        print(f"  turned after the clicks: {len(followed)} of 10 followed, the worst to {max(followed):.2f} m")


def knocks(bench: Bench) -> None:
    """Real frames, warped as if the camera had turned."""
    random = np.random.default_rng(0)
    aims = {"Still": np.zeros((20, 3)), "Wind": random.normal(0, 0.12, (20, 3))}
    aims["Knocks"] = random.uniform(-1, 1, (20, 3)) * (4, 6, 2)
    rows: dict[str, list[tuple[float, float, float]]] = {name: [] for name in aims}
    for video, table in _two_cameras(bench.data):
        frames, clicked = _full_hd(video), register(table * TO_FULL_HD, (1920, 1080))
        verdict = fit_lines(clicked, frames[0], Pitch())
        assert verdict
        for name, degrees in aims.items():
            rows[name] += _followed(refined_registration(verdict, clicked, 0), frames, degrees)
    print_head("Movement", "Metres if ignored", "If followed", "Worst", "Frames lost", "ms a frame")
    for name, each in rows.items():
        ignored, followed, seconds = np.array(each).T
        errors = f"{np.median(ignored):.2f} | {np.nanmedian(followed):.2f} | {np.nanmax(followed):.2f}"
        print(f"| {name} | {errors} | {np.isnan(followed).sum()} of {len(each)} | {1000 * np.median(seconds):.1f} |")


def _full_hd(video: Path) -> list[np.ndarray]:
    moments = islice(moments_of(probe_recording([video], 0)), 5)
    return [cv2.resize(picture.bgr(), (1920, 1080), interpolation=cv2.INTER_AREA) for _, picture in moments]


def _two_cameras(data: Path) -> Iterator[tuple[Path, np.ndarray]]:
    for name in ("left", "right"):
        yield data / f"two-cameras/{name}.mp4", read_numbers(data / f"two-cameras/{name}_points.csv", POINT_COLUMNS)


@cache
def _detector(size: tuple[int, int]) -> Detect:
    return load_detector(SHIPPED_MODEL, pyramid(size), None, "cpu", 1)


def _placed(moments: Iterator[Moment], size: tuple[int, int], matches: list[Match]) -> list[Outcome]:
    """As the only camera of each of these matches, which expect one size."""
    try:
        fits = fits_of(glance(moments, _detector(size)), matches[0].pitch)
    except Unsure as reason:
        return [str(reason)] * len(matches)
    outcomes: list[Outcome] = []
    for match in matches:
        try:
            outcomes += on_one_pitch([Sighted(judged(fits, "pitch" in match.model_fields_set), 0)], match)
        except Unsure as reason:
            outcomes.append(str(reason))
    return outcomes


def _followed(
    registration: Registration, frames: list[np.ndarray], aims: np.ndarray
) -> list[tuple[float, float, float]]:
    camera, rows = registration.camera, []
    anchors, ground = Anchors(camera, registration.anchors), spread_in_view(camera, half_size(Pitch()))
    for number, degrees in enumerate(aims):
        pixels, moved = knocked(frames[number % len(frames)], camera, degrees)
        truth, picture, began = np.hstack([moved.to_image(ground), ground]), picture_of(pixels), time.process_time()
        turn, seconds = Follower(anchors)(picture), time.process_time() - began
        followed = np.nan if turn is None else _miss(replace(camera, rotation=turn @ camera.rotation), truth)
        rows.append((_miss(camera, truth), followed, seconds))
    return rows


def _miss(camera: CameraModel, truth: np.ndarray) -> float:
    return float(
        np.median(np.nan_to_num(np.linalg.norm(camera.to_ground(truth[:, :2]) - truth[:, 2:], axis=1), nan=99))
    )


def _result(name: str, outcome: Outcome, truth: np.ndarray) -> Result:
    """One camera alone cannot know which touchline is the main one."""
    if not isinstance(outcome, Registration):
        print(f"{name}: {outcome}", flush=True)
        return str(outcome)
    if (miss := min(_miss(camera, truth) for camera in (outcome.camera, outcome.camera.turned()))) > GOOD:
        print(f"{name}: {miss:.2f} m", flush=True)
    return miss


def _table(groups: dict[str, list[Result]]) -> None:
    print_head("", f"Within {GOOD} m", "Refused", f"Within {WRONG:g} m", "Worse", "Median", "Worst")
    for name, results in groups.items():
        misses = [each for each in results if not isinstance(each, str)]
        good, fair, wrong = np.bincount(np.digitize(misses, (GOOD, WRONG), right=True), minlength=3)
        counts = f"{good} of {len(results)} | {len(results) - len(misses)} | {fair} | {wrong}"
        print(f"| {name} | {counts} | {np.median(misses):.2f} m | {max(misses):.2f} m |")
