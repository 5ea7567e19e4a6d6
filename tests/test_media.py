from fractions import Fraction
from itertools import islice

import numpy as np
import pytest
from helpers import number_in, wipe_frames, write_numbered
from hypothesis import given
from hypothesis import strategies as st
from touchline.core.errors import InputError
from touchline.core.media.reader import Frame, Gap, read
from touchline.core.media.recording import probe_recording

TIMES = np.arange(100) / 25


def frames_of(recording, **options):
    return [item for item in read(recording, **options) if isinstance(item, Frame)]


def gaps_of(recording):
    return [item for item in read(recording, rate=10) if isinstance(item, Gap)]


def assert_pictures_are_their_frames(frames):
    shown = [frame for frame in frames if frame.picture]
    assert shown
    assert [number_in(frame.picture.bgr()) for frame in shown] == [frame.number for frame in shown]


@pytest.mark.parametrize(
    ("name", "codec", "extra"),
    [
        ("a.mp4", "libx264", {}),
        ("a.mkv", "libx264", {}),
        ("a.ts", "libx264", {}),
        ("a.avi", "libx264", {}),
        ("a.mp4", "libx265", {}),
        ("a.mp4", "libx265", {"pixels": "yuv420p10le"}),
        ("a.mov", "libx264", {"pixels": "yuv422p10le"}),
        ("a.mp4", "libx264", {"pixels": "yuvj420p"}),
        ("a.mpg", "mpeg2video", {}),
        ("a.ts", "mpeg2video", {"options": {"flags": "+ildct+ilme"}}),
        ("a.mp4", "libx264", {"options": {"flags": "+ildct+ilme"}}),
        ("a.mp4", "libx264", {"turns": 1, "prepare": lambda stream: stream.set_display_rotation(90)}),
        ("a.mp4", "libx264", {"turns": 2, "prepare": lambda stream: stream.set_display_rotation(180)}),
        ("a.mp4", "libx264", {"turns": 3, "prepare": lambda stream: stream.set_display_rotation(-90)}),
    ],
)
def test_every_format_gives_the_same_upright_frames(tmp_path, name, codec, extra):
    recording = probe_recording([write_numbered(tmp_path / name, TIMES, codec, **extra)], 2.0)
    frames = frames_of(recording, rate=10)
    assert recording.size == (320, 176)
    assert [frame.number for frame in frames] == list(range(100))
    assert [frame.time for frame in frames] == pytest.approx(2 + TIMES, abs=1e-3)
    assert sum(frame.picture is not None for frame in frames) == 40
    assert_pictures_are_their_frames(frames)
    assert frames[0].picture.bgr()[20, 40] == pytest.approx(np.array([30, 30, 200]), abs=12)
    assert not gaps_of(recording)


def test_4k_is_cropped_and_shrunk_in_place(tmp_path):
    path = write_numbered(tmp_path / "a.mp4", TIMES[:2], size=(3840, 2160), options={"preset": "ultrafast"})
    crop = frames_of(probe_recording([path], 0))[0].picture.crop(832, 412, 256, 256, 8).astype(int)
    assert crop.shape == (32, 32, 3)
    assert ((crop[..., 2] - crop[..., 0] > 85) == np.pad(np.ones((16, 16)), (0, 16))).all()


def test_wide_pixels_are_stretched(tmp_path):
    def widen(stream):
        stream.codec_context.sample_aspect_ratio = Fraction(3, 2)

    recording = probe_recording([write_numbered(tmp_path / "a.mp4", TIMES[:9], prepare=widen)], 0)
    assert recording.size == (480, 176)
    assert_pictures_are_their_frames(frames_of(recording))


def test_variable_frame_rate_is_timed_by_timestamps(tmp_path):
    times = np.cumsum([0, *np.random.default_rng(1).choice([0.02, 0.04, 0.07], 120)])
    recording = probe_recording([write_numbered(tmp_path / "a.mp4", times)], 0)
    frames = frames_of(recording, rate=10)
    assert [frame.time for frame in frames] == pytest.approx(times, abs=1e-3)
    assert np.diff([frame.time for frame in frames if frame.picture]).max() < 0.17
    assert_pictures_are_their_frames(frames)
    assert not gaps_of(recording)


@pytest.fixture(scope="module")
def chapters(tmp_path_factory):
    folder = tmp_path_factory.mktemp("chapters")
    return [write_numbered(folder / f"{n}.mp4", TIMES[:70], first=70 * n) for n in range(2)]


def test_files_of_one_recording_run_on(chapters):
    frames = frames_of(probe_recording(chapters, 1.0))
    assert [frame.time for frame in frames] == pytest.approx(1 + np.arange(140) / 25)
    assert_pictures_are_their_frames(frames)


def test_each_file_can_have_its_own_offset(chapters):
    recording = probe_recording(chapters, [0, 60])
    assert frames_of(recording)[70].time == pytest.approx(60)
    assert gaps_of(recording) == [pytest.approx((2.8, 60))]
    with pytest.raises(InputError, match="before"):
        probe_recording(chapters, [0, 1])


@given(start=st.floats(0, 5), offset=st.floats(-0.3, 1), rate=st.sampled_from([None, 5, 10, 12.5]))
def test_starting_late_gives_the_same_frames(chapters, start, offset, rate):
    recording = probe_recording(chapters, offset)
    late = frames_of(recording, start=start, rate=rate)
    expected = [frame for frame in frames_of(recording, rate=rate) if frame.time >= start - 1e-4]
    assert [(f.number, f.time, bool(f.picture)) for f in late] == [
        (f.number, f.time, bool(f.picture)) for f in expected
    ]
    assert_pictures_are_their_frames(late)


def test_damage_gives_a_gap_and_everything_around_it(tmp_path):
    path = write_numbered(tmp_path / "a.mp4", TIMES)
    wipe_frames(path, 1.0, 1.9)
    recording = probe_recording([path], 0)
    [gap], frames = gaps_of(recording), frames_of(recording)
    assert 0.85 <= gap.start <= 1.0
    assert 1.9 <= gap.end <= 2.7
    assert frames[-1].number == 99
    assert_pictures_are_their_frames(frames)


def test_a_truncated_file_gives_its_start_and_a_gap(tmp_path):
    path = write_numbered(tmp_path / "a.mkv", np.arange(400) / 25)
    path.write_bytes(path.read_bytes()[: path.stat().st_size // 2])
    recording = probe_recording([path], 0)
    assert 150 < len(frames_of(recording)) < 250
    assert gaps_of(recording)[-1].end == pytest.approx(16, abs=0.1)


def test_a_restarted_clock_carries_on(tmp_path):
    parts = [write_numbered(tmp_path / f"{n}.ts", TIMES, first=100 * n).read_bytes() for n in range(2)]
    (tmp_path / "joined.ts").write_bytes(b"".join(parts))
    frames = frames_of(probe_recording([tmp_path / "joined.ts"], 0))
    assert len(frames) >= 175
    assert frames[-1].time == pytest.approx(199 / 25, abs=0.05)


@pytest.mark.parametrize("back", [0.4, 1.9])
def test_a_small_step_back_in_the_clock_loses_no_time(tmp_path, back):
    parts = [write_numbered(tmp_path / f"{n}.ts", 10 + TIMES + n * (4 - back), first=100 * n) for n in range(2)]
    (tmp_path / "joined.ts").write_bytes(b"".join(part.read_bytes() for part in parts))
    frames = frames_of(probe_recording([tmp_path / "joined.ts"], 0))
    assert len(frames) > 195
    assert [frame.time for frame in frames] == pytest.approx([number_in(frame.picture.bgr()) / 25 for frame in frames])


def test_a_capture_that_joins_mid_stream_starts_at_its_first_picture(tmp_path):
    data = write_numbered(tmp_path / "whole.ts", TIMES).read_bytes()
    (tmp_path / "late.ts").write_bytes(data[188 * (len(data) // 188 // 10) :])
    [frame] = islice(read(probe_recording([tmp_path / "late.ts"], 0)), 1)
    assert (frame.number, frame.time) == (0, pytest.approx(0))
    assert number_in(frame.picture.bgr()) > 0


@pytest.mark.parametrize("content", [b"", b"not a video", bytes(range(256)) * 99])
def test_what_is_not_video_is_refused_by_name(tmp_path, content):
    (tmp_path / "a.mp4").write_bytes(content)
    with pytest.raises(InputError, match=r"a\.mp4"):
        probe_recording([tmp_path / "a.mp4"], 0)


@pytest.mark.parametrize("first_clock", [0, 5000])
def test_a_stream_whose_clock_restarts_has_its_true_length(tmp_path, first_clock):
    parts = [
        write_numbered(tmp_path / f"{n}.ts", clock + np.arange(150) / 25) for n, clock in enumerate([first_clock, 0])
    ]
    (tmp_path / "joined.ts").write_bytes(b"".join(part.read_bytes() for part in parts))
    assert probe_recording([tmp_path / "joined.ts", parts[1]], 0).span == pytest.approx((0, 18), abs=0.1)


@pytest.mark.parametrize("options", [{}, {"x264-params": "open-gop=1"}])
def test_a_late_start_in_an_mp4_counts_frames_as_a_whole_pass_does(tmp_path, options):
    times = np.delete(np.arange(300) / 5, range(40, 43))
    parts = [write_numbered(tmp_path / f"{n}.mp4", times, fps=5, size=(64, 48), options=options) for n in (1, 2)]
    recording = probe_recording(parts, 0.3)

    def frames(start):
        found = (each for each in read(recording, start, rate=2) if isinstance(each, Frame))
        return [(each.number, round(each.time, 4), bool(each.picture)) for each in found]

    whole = frames(0)
    for start in (25, 45, 60, 85, 115):
        assert frames(start) == [frame for frame in whole if frame[1] >= start]
