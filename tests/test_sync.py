import re
from dataclasses import replace
from unittest.mock import patch

import numpy as np
import pytest
from helpers import columns, copy_of, edit, with_sound, write_numbered
from hypothesis import given
from hypothesis import strategies as st
from scipy.signal import lfilter
from scipy.spatial import KDTree
from touchline.cluster.cli import main
from touchline.core.detection.backends import SHIPPED_MODEL
from touchline.core.detection.supplied import COLUMNS
from touchline.core.errors import InputError
from touchline.core.match.spec import Camera, Pitch
from touchline.core.match.tables import read_numbers, write_numbers
from touchline.core.observations import OBSERVATION
from touchline.core.pitch.markings import half_size
from touchline.core.placing.calibration import calibrate
from touchline.core.placing.verdict import spread_in_view
from touchline.core.records import records
from touchline.core.setup import turned
from touchline.core.store.folder import Folder
from touchline.core.sync.lags import heard_jump, short_jump
from touchline.core.sync.live import Delays
from touchline.core.sync.looks import BoxLook
from touchline.core.sync.overlap import in_view, shared_ground
from touchline.core.sync.search import Search
from touchline.core.sync.senses import Witness
from touchline.core.sync.timetable import Clock, Link, Reel, solve_finally
from touchline.core.sync.timing import _clock_fault, _timing, doubtful_files, synchronise
from touchline.core.tracking.view import View
from touchline.graph import run_match
from touchline.graph.plan import plan_match
from touchline.graph.reuse import fingerprint_of
from touchline.graph.settings import settings_from
from touchline.graph.survey import Survey
from touchline.lab.simulator import Play, rig, simulate
from touchline.lab.simulator.filming import KITS, detect, film
from touchline.lab.simulator.matchday import Matchday
from touchline.lab.simulator.writing import ENCODING, write_video

A_FRAME = 0.04


def surveyed(match, folder):
    return Survey(Folder.at(folder / "nowhere"), {}).complete(plan_match(match, settings_from()))


def without_offsets(match):
    match.write_text(re.sub(r"offset = .*\n", "", match.read_text()))
    return match


def boxes_from(folder, cameras, seconds, **options):
    with patch("touchline.lab.simulator.writing._write_truth"):  # It takes longer than the search.
        return without_offsets(simulate(folder, cameras, seconds, video=False, **options))


def test_a_run_finds_the_offset_records_it_and_never_searches_again(filmed_match, tmp_path, embedded_ray, monkeypatch):
    match = without_offsets(copy_of(filmed_match, tmp_path))
    record = run_match(match, tmp_path / "out", end=2).record
    assert record["cameras"]["cam2"]["offset"] == pytest.approx(0.37, abs=0.02)
    assert (record["cameras"]["cam2"]["drift"], record["warnings"]) == (0, [])
    monkeypatch.setattr("touchline.core.sync.timing.synchronise", lambda *_: pytest.fail("searched again"))
    moved = match.parent.rename(tmp_path / "moved") / match.name
    assert run_match(moved, tmp_path / "out", end=2).record == record | {"folder": str(moved.parent)}
    edit(moved, "rate = 25", "rate = 10")
    changed = plan_match(moved, settings_from())
    again = Survey(Folder.at(tmp_path / "out"), fingerprint_of(changed)).complete(changed)
    assert again.match.cameras[1].offset == record["cameras"]["cam2"]["offset"]


def test_a_run_puts_the_periods_in_its_tracks_and_its_record(tmp_path, embedded_ray):
    day = Matchday(Play(), half=40)
    match = boxes_from(tmp_path, [replace(camera, fps=2) for camera in rig(1)], day.seconds, play=day)
    result = run_match(match, tmp_path / "out")
    periods = [(period["start"], period["end"]) for period in result.record["match"]["periods"]]
    assert np.array(periods) == pytest.approx(np.array(day.periods), abs=5)
    rows = columns(result.tracks())
    for time, period in ((20, 0), (70, 1), (110, 0), (210, 2)):
        assert set(np.nan_to_num(rows["period"][rows["time"] == time])) == {period}
    assert run_match(match, tmp_path / "out").record == result.record


def test_four_cameras_of_unequal_rates_started_up_to_a_minute_apart(tmp_path):
    offsets, rates = [0, -61.3, 12.47, -7.9], [5, 6, 4, 7.5]
    cameras = [replace(each, offset=offset, fps=fps) for each, offset, fps in zip(rig(4), offsets, rates, strict=True)]
    plan = surveyed(boxes_from(tmp_path, cameras, 45), tmp_path)
    assert [camera.source.offset for camera in plan.cameras] == pytest.approx(offsets, abs=A_FRAME)


def test_drift_is_found_though_the_offset_is_given(tmp_path, monkeypatch):
    monkeypatch.setattr("touchline.core.sync.timing.NEEDS_DRIFT", 200)
    left, right = rig(2)
    match = boxes_from(tmp_path, [replace(left, fps=3), replace(right, fps=3 / 1.001, offset=3.3)], 240)
    edit(match, f"fps = {3 / 1.001}", "fps = 3\noffset = 3.3")
    plan = surveyed(match, tmp_path)
    source = plan.cameras[1].source
    assert plan.match.cameras[1].drift == pytest.approx(0.001, abs=2e-4)
    assert source.span == pytest.approx((3.3, 3.3 + source.frame_count * 1.001 / 3), abs=A_FRAME)
    edit(match, "offset = 3.3", f"offset = 3.3\ndrift = {plan.match.cameras[1].drift}")
    assert surveyed(match, tmp_path).cameras[1].source == source


@pytest.fixture(scope="module")
def ten_minutes(tmp_path_factory):
    cameras = [replace(camera, fps=3) for camera in rig(2)]
    return plan_match(boxes_from(tmp_path_factory.mktemp("long"), cameras, 600), settings_from()).cameras


def watched_as_video(setups, start, drift=0.0, jump=0.0, at=170):
    """The second camera's clock is off by `drift`, and loses `jump` seconds from `at` on."""

    class CostlyLook(BoxLook):
        is_cheap = False

    class AstrayLook(CostlyLook):
        def stills(self, start, end, spacing):
            rows = super().stills(start - 2, end + 2, spacing)
            rows["time"] = rows["time"] / (1 + drift) - jump * (rows["time"] > at)
            return rows[(rows["time"] >= start) & (rows["time"] < end)]

    looks, clocks = (CostlyLook, AstrayLook), (Clock([600], [0.0], 0.0), Clock([600], [start], None))
    cameras = zip(clocks, looks, setups, strict=True)
    search = Search([Witness(clock, [None], [look(setup.source)], setup.model) for clock, look, setup in cameras])
    search.watch([0, 1], Pitch())
    return search, solve_finally(clocks, search.links)


@pytest.mark.parametrize(("start", "drift", "sections"), [(0.0, 0, 2), (0.0, 4e-4, 3), (None, 4e-4, 3)])
def test_a_steady_clock_is_timed_from_its_ends_and_its_middle(ten_minutes, start, drift, sections):
    search, table = watched_as_video(ten_minutes, start, drift)
    assert len(search.links) == sections
    assert [table.match_time(Reel(1, 0), time) for time in (0, 600)] == pytest.approx([0, 600 * (1 + drift)], abs=0.02)


def test_one_section_that_is_out_of_line_does_not_pass_for_drift(ten_minutes):
    search, table = watched_as_video(ten_minutes, None, jump=0.5)
    assert (len(search.links), search.jumps) == (4, {})
    assert [table.match_time(Reel(1, 0), time) for time in (200, 600)] == pytest.approx([200.5, 600.5], abs=0.03)


def test_a_short_jump_does_not_pass_for_drift(ten_minutes):
    search, _ = watched_as_video(ten_minutes, None, jump=0.5, at=300)
    assert search.jumps == {(1, "motion"): (0, pytest.approx(0.5, abs=0.06))}


def test_neither_drift_nor_noise_nor_one_wrong_link_passes_for_a_jump():
    random = np.random.default_rng(0)
    for count in [4, 5, 8] * 100:
        times = 150 * (np.arange(count) + random.random(count))
        lags = times * random.uniform(-0.002, 0.002) + random.normal(0, 0.012, count)
        lags[random.integers(count)] += random.choice([0, random.uniform(-1.5, 1.5)])
        links = [Link(Reel(1, 0), time, Reel(0, 0), time + lag, 0.01) for time, lag in zip(times, lags, strict=True)]
        assert not short_jump(links)


def test_the_shared_ground_holds_all_that_two_cameras_see_and_little_more():
    left, _, right = (camera.model for camera in rig(3))
    shared, anywhere = shared_ground(left, [right], Pitch()), spread_in_view(left, half_size(Pitch()))
    away = KDTree(shared).query(anywhere)[0]
    assert away[in_view(right, anywhere)].max() < 0.5
    assert np.mean(away > 5) > 0.2


@pytest.mark.parametrize("offset", ["", "offset = 7"])
def test_the_play_shows_which_touchline_a_camera_is_on_even_if_its_offset_is_wrong(tmp_path, offset):
    cameras = [replace(each, fps=5, offset=start) for each, start in zip(rig(4)[:2], (0, 2.5), strict=True)]
    match = boxes_from(tmp_path, cameras, 20)
    match.write_text(match.read_text() + offset)
    plan = plan_match(match, settings_from())
    found = [replace(each, registration=replace(each.registration, found=True)) for each in plan.cameras]
    first, second = synchronise(plan.match, [found[0], turned(found[1])], SHIPPED_MODEL)
    assert (first.turn, second.turn) == (1, -1)
    assert "the play suggests 2.5" in second.note if offset else second.offset == pytest.approx(2.5, abs=A_FRAME)


def test_cameras_at_different_matches_are_refused_and_nothing_starts(tmp_path, capsys):
    cameras = [replace(camera, fps=5) for camera in rig(2)]
    match, other = (boxes_from(tmp_path / f"{seed}", cameras, 30, play=Play(seed=seed)) for seed in (1, 2))
    other.with_name("cam2_detections.csv").replace(match.with_name("cam2_detections.csv"))
    assert main(["run", str(match), "--out", str(tmp_path / "out")]) == 2
    assert "camera cam2: no other camera shows the same play; supply 'offset'" in capsys.readouterr().err
    assert not (tmp_path / "out").exists()


def test_calibrate_does_not_take_other_play_for_the_other_end(tmp_path):
    cameras = [replace(camera, fps=2) for camera in rig(2)]
    plan = plan_match(boxes_from(tmp_path, cameras, 2), settings_from())
    found = [replace(each, registration=replace(each.registration, found=True)) for each in plan.cameras]
    entries = [entry.model_copy(update={"points": None}) for entry in plan.match.cameras]
    first, second = calibrate(found, plan.match.model_copy(update={"cameras": entries}))[0]
    assert first.registration
    assert "supply 'offset'" in second.refusal


def test_a_file_joined_from_two_recordings_is_refused(tmp_path):
    match = boxes_from(tmp_path, [replace(camera, fps=3) for camera in rig(2)], 200)
    rows = read_numbers(table := tmp_path / "cam2_detections.csv", COLUMNS)
    before, after = rows[rows[:, 0] < 360], rows[rows[:, 0] >= 390]
    write_numbers(table, COLUMNS, [before, after - (30, 0, 0, 0, 0, 0)])
    with pytest.raises(InputError, match=r"cam2: its clock jumps by 10\.0 s .* separate files"):
        surveyed(match, tmp_path)


def test_cameras_that_share_neither_view_nor_sound_are_refused(tmp_path):
    left, _, right = rig(3)
    narrow = [replace(each, fps=2, model=replace(each.model, focal=1.5 * each.model.focal)) for each in (left, right)]
    with pytest.raises(InputError, match=r"camera cam3: it shares no sound or view .* supply 'offset'"):
        surveyed(boxes_from(tmp_path, narrow, 10), tmp_path)


def test_cameras_stopped_for_different_lengths_of_time(tmp_path, monkeypatch):
    monkeypatch.setattr(Survey, "_with_cameras_placed", lambda _, plan: plan)
    cameras = [replace(camera, fps=5) for camera in rig(2, size=(1280, 720))]
    match = boxes_from(tmp_path, cameras, 1)
    takes = {"cam1": [(0, 9), (100, 110)], "cam2": [(-1.3, 8), (96.6, 108)]}
    for camera in cameras:
        (tmp_path / camera.name).mkdir()
        for number, (start, end) in enumerate(takes[camera.name]):
            pictures = film(Play(), replace(camera, offset=start), end, KITS, 0)
            write_video(tmp_path / camera.name / f"{number}.mp4", pictures, camera.fps, ENCODING | {"g": "5"})
        edit(match, f'detections = "{camera.name}_detections.csv"', f'source = "{camera.name}"')
    one, other = (camera.source for camera in surveyed(match, tmp_path).cameras)
    # Nothing filmed the break, so the clock leaves out the part in which both were stopped.
    assert (other.starts[0], other.span[1] - one.span[1]) == pytest.approx((-1.3, -2), abs=A_FRAME)
    assert one.starts[1] == pytest.approx(8.1 + 3.4, abs=A_FRAME)


@given(
    offset=st.floats(-300, 300),
    drift=st.sampled_from([-1.5e-4, 0, 1.5e-4]),
    stop=st.sampled_from([0, 2, 900]),
    random=st.randoms(),
)
def test_a_timetable_recovers_offset_drift_and_stop_despite_a_wrong_link(offset, drift, stop, random):
    starts = [offset, offset + 2700 * (1 + drift) + stop]
    links = [
        Link(Reel(1, file), time, Reel(0, 0), start + time * (1 + drift) + random.uniform(-0.01, 0.01), 0.01, 0, "")
        for file, start in enumerate(starts)
        for time in (400, 1000, 1700, 2400)
    ]
    links.append(links[1]._replace(far_time=links[1].far_time + 1))
    table = solve_finally([Clock([7000], [0.0], 0.0), Clock([2700, 2700], [None, None], None)], links)
    assert [table.starts[Reel(1, file)] for file in (0, 1)] == pytest.approx(starts, abs=0.025)
    assert table.drifts[1] == pytest.approx(drift, abs=1e-5)
    assert len(table.seams) == (stop == 0)


@pytest.mark.parametrize(
    ("unmet", "sense", "stop", "doubted"),
    [(1, "motion", 0, False), (1, "motion", 50, True), (2, "motion", 0, True), (2, "sound", 0, False)],
)
def test_a_chapter_that_was_not_met_is_doubted_only_with_cause(unmet, sense, stop, doubted):
    clocks = [Clock([2000.0], [0.0], 0.0), Clock([500.0] * 3, [None] * 3, 0.0)]
    search = Search([Witness(clock, []) for clock in clocks])
    met = [(file, start) for file, start in enumerate((7, 507, 1007 + stop)) if file != unmet]
    search.links = [Link(Reel(1, file), 100, Reel(0, 0), start + 100, 0.01, 0, "motion") for file, start in met]
    search.partners, search.failures = {(0, 1)}, {(Reel(1, unmet), sense)}
    assert doubtful_files(search, solve_finally(clocks, search.links), 1) == [Reel(1, unmet)] * doubted


def heard(folder, name, crowd, start, seconds, random, voice=0.0):
    """The crowd through another microphone, under as much noise again."""
    own = lfilter([1, *random.uniform(0, 0.5, 5)], 1, crowd[round(start * 48_000) :][: seconds * 48_000])
    speech = voice * random.normal(size=len(own)) * (np.sin(np.arange(len(own)) / 3000) > 0)
    samples = own / own.std() + random.normal(size=len(own)) + speech
    video = write_numbered(folder / "silent.mp4", np.arange(seconds), fps=1, size=(64, 48))
    return with_sound(video, folder / name, 0.05 * samples)


@pytest.fixture(scope="module")
def recordings(tmp_path_factory):
    folder, random = tmp_path_factory.mktemp("heard"), np.random.default_rng(0)
    crowd, other = random.normal(size=(2, 50 * 48_000))
    heard(folder, "first.mp4", crowd, 5, 35, random)
    heard(folder, "second.mp4", crowd, 30.456, 15, random)
    heard(folder, "programme.mp4", crowd, 1.2, 20, random, voice=3)
    heard(folder, "elsewhere.mp4", other, 0, 12, random)
    return folder


def match_by_ear(folder, programme):
    cameras = [f'[[cameras]]\nname = "{name}"\nsource = "{name}.mp4"\n' for name in ("first", "second", "elsewhere")]
    (folder / "match.toml").write_text("".join(cameras) + f'[broadcast]\nsource = "{programme}.mp4"')
    return surveyed(folder / "match.toml", folder)


def test_sound_times_cameras_and_the_programme_and_leaves_a_stranger_alone(recordings):
    plan = match_by_ear(recordings, "programme")
    assert [entry.offset for entry in plan.match.cameras] == [0, pytest.approx(25.456, abs=0.01), None]
    assert (plan.match.broadcast.offset, plan.feed[0].start) == pytest.approx((-3.8, -3.8), abs=0.01)


def test_a_programme_that_no_camera_heard_keeps_its_own_clock(recordings):
    plan = match_by_ear(recordings, "elsewhere")
    assert (plan.match.broadcast.offset, plan.feed[0].start) == (None, 0)
    assert "supply its 'offset'" in plan.notes[-1]


@pytest.fixture(scope="module")
def by_ear(tmp_path_factory):
    """Surveys cameras and a programme that are given as names of files, or as a camera's names and offsets."""
    folder, random = tmp_path_factory.mktemp("stopped"), np.random.default_rng(1)
    crowd = random.normal(size=190 * 48_000)
    parts = {"whole": (0, 125), "tail": (115, 70), "a1": (5, 15), "a2": (50, 70), "b1": (8, 14), "b2": (47, 15)}
    for name, (start, seconds) in (parts | {"half1": (2, 22), "half2": (45, 20)}).items():
        heard(folder, f"{name}.mp4", crowd, start, seconds, random)
    heard(folder, "cut.mp4", np.delete(crowd, np.s_[50 * 48_000 : 53 * 48_000]), 0, 100, random)

    def survey(*cameras, programme=None, more=""):
        def source(names):
            return f"source = {[f'{name}.mp4' for name in names.split()]}\n"

        text = "".join(f'[[cameras]]\nname = "c{n}"\n{source(names)}' for n, names in enumerate(cameras)) + more
        (folder / "match.toml").write_text(text + (f"\n[broadcast]\n{source(programme)}" if programme else ""))
        with patch.object(Survey, "_with_cameras_placed", lambda _, plan: plan):
            return surveyed(folder / "match.toml", folder)

    return survey


@pytest.mark.parametrize(
    ("cameras", "programme", "starts", "programme_starts"),
    [
        (["a1 a2", "b1 b2"], "whole", [0, 45, 3, 42], [-5]),
        (["a1 a2"], "whole", [0, 45], [-5]),
        (["a1 a2"], "half1 half2", [0, 24], [-3, 19]),
    ],
)
def test_the_programme_times_a_break_that_no_camera_filmed(by_ear, cameras, programme, starts, programme_starts):
    plan = by_ear(*cameras, programme=programme)
    assert [time for each in plan.cameras for time in each.source.first_times] == pytest.approx(starts, abs=A_FRAME)
    assert [file.start for file in plan.feed] == pytest.approx(programme_starts, abs=A_FRAME)
    assert not any("broadcast" in note for note in plan.notes)


def test_a_given_break_that_the_programme_does_not_bear_out_is_kept_with_a_warning(by_ear):
    plan = by_ear("a1 a2", programme="whole", more="offset = [0, 15]")
    assert plan.cameras[0].source.starts == [0, 15]
    assert "out of step with file 2 of camera c0" in plan.notes[-1]


def test_sound_shows_a_jump_of_a_few_seconds(by_ear):
    plan = by_ear("whole", "cut", programme="cut")
    assert (plan.match.cameras[1].offset, plan.match.broadcast.offset) == (None, None)
    assert ["jumps by 2.9 s" in note for note in plan.notes] == [True, True]


@pytest.mark.parametrize(
    ("lags", "jump"), [([0, 1.2, 2.4, 3.6], 0), ([0, 0.4, -0.3, 0.2], 0), ([0, 3, 0, 0], 0), ([0, 0, 0, 2], 2)]
)
def test_neither_drift_nor_distance_nor_a_repeat_is_heard_as_a_jump(lags, jump):
    assert heard_jump([Link(Reel(1, 0), 700 * n, Reel(0, 0), 700 * n + lag) for n, lag in enumerate(lags)]) == jump


def test_a_jump_that_is_heard_but_not_seen_is_only_a_warning():
    search = Search([Witness(Clock([900.0], [start], 0.0), []) for start in (0.0, None)])
    search.links, search.jumps = [Link(Reel(1, 0), 450, Reel(0, 0), 457, 0.01, 0, "motion")], {(1, "sound"): (0, 3.0)}
    table = solve_finally([witness.clock for witness in search.witnesses], search.links)
    timing = _timing(search, table, 1, Camera(name="second", source="any"))
    assert timing.offset == pytest.approx(7)
    assert "its sound jumps by 3.0 s" in timing.note


def test_drift_past_the_limit_is_a_fault():
    clocks = [Clock([900.0], [0.0], 0.0), Clock([900.0], [None], None)]
    links = [Link(Reel(1, 0), time, Reel(0, 0), 1.003 * time, 0.01) for time in (100, 450, 800)]
    assert "drift by 0.0030" in _clock_fault(Search([]), solve_finally(clocks, links), 1)[0]


def test_sound_times_files_that_share_only_an_end(by_ear):
    assert by_ear("whole", "tail").match.cameras[1].offset == pytest.approx(115, abs=0.01)


@pytest.mark.parametrize("delay", [0.3, -4.0])
def test_a_live_feed_is_brought_into_step(delay):
    cameras, play, random = [replace(each, fps=8) for each in rig(2)], Play(), np.random.default_rng(0)
    views = [View(number, camera.model, Pitch(), has_pictures=False) for number, camera in enumerate(cameras)]
    frames = []
    for number, camera in enumerate(cameras):
        for time, rows in zip(camera.frame_times(30), detect(play, camera, 30, random), strict=True):
            seen = records(OBSERVATION, frame=rows[:, 0], time=time + number * delay, box=rows[:, 1:5], score=0.9)
            frames.append((time + number * delay, number, views[number].sightings(seen)))
    delays, moved = Delays({1}), np.zeros(2)
    for arrival, number, sightings in sorted(frames, key=lambda frame: frame[:2]):
        sightings["time"] += moved[number]
        delays.add(number, sightings)
        for camera, seconds in delays.corrections(arrival).items():
            moved[camera] += seconds
    assert moved == pytest.approx([0, -delay], abs=A_FRAME)
