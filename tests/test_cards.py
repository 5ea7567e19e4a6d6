"""Finding and ordering the chapters on a memory card."""

import os
from datetime import UTC, datetime

import numpy as np
import pytest
from helpers import with_sound, write_numbered
from touchline.core.match.locations import video_files
from touchline.core.media.card import Chapter


def card(folder, files, size=(64, 48)):
    for name, tags in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        clip = write_numbered(folder / ".clip.mp4", np.arange(0, 10, 0.2), fps=5, size=size)
        with_sound(clip, folder / name, tags=tags)


def made(second):
    return {"creation_time": datetime.fromtimestamp(1_700_000_000 + second, UTC).isoformat()}


@pytest.mark.parametrize(
    "files",
    [
        {"zebra.mp4": made(0), "apple.MP4": made(10), "mango.mov": made(900)},
        {"GH019999.MP4": made(0), "GH029999.MP4": made(0), "GH010001.MP4": made(900)},
        {"GOPR0042.MP4": {}, "GP010042.MP4": {}, "GOPR0043.MP4": {}},
        {"GX010042.MP4": {}, "GX020042.MP4": {}, "GX010043.MP4": {}},
        {"b.mkv": {"timecode": "23:59:50:00"}, "a.mkv": {"timecode": "00:00:01:00"}},
        {"DCIM/100CANON/MVI_9999.MP4": {}, "DCIM/101CANON/MVI_0001.MP4": {}},
        {"half1.mp4": made(2), "half2.mp4": made(0)},  # Converted, in the other order.
        {"C0001.MP4": made(0), "C0002.MP4": made(-200_000_000)},  # The clock was lost with the battery.
    ],
    ids=lambda files: next(iter(files)),
)
def test_chapters_come_in_recording_order(tmp_path, files):
    card(tmp_path, files)
    assert video_files(".", tmp_path) == [tmp_path / name for name in files]


@pytest.mark.parametrize(
    ("kind", "files"),
    [
        ("first_stamp", {"00000.MTS": 1, "00001.MTS": 601, "00002.MTS": 1, "00003.MTS": 601}),  # Stopped at half-time.
        ("timecode", {"C1.MP4": 0, "C2.MP4": 600, "C3.MP4": 0}),
        ("first_stamp", {"half1.ts": 50_000, "half2.ts": 3000}),
        ("first_stamp", {"9.ts": 1, "1.ts": 601}),
        ("first_stamp", {"zebra.ts": 1, "apple.ts": 1501}),
    ],
)
def test_a_count_that_began_again_does_not_shuffle_chapters(tmp_path, monkeypatch, kind, files):
    examined = {tmp_path / name: Chapter(tmp_path / name, duration=600, **{kind: at}) for name, at in files.items()}
    for path in examined:
        path.touch()
    monkeypatch.setattr("touchline.core.media.card._examine", examined.get)
    assert video_files(".", tmp_path) == list(examined)


def test_a_smaller_chapter_of_another_time_is_not_taken_for_a_proxy(tmp_path):
    card(tmp_path, {"C1.MP4": made(0)}, size=(32, 24))
    card(tmp_path, {"C2.MP4": made(900)})
    assert len(video_files(".", tmp_path)) == 2


def test_chapters_with_no_clock_follow_the_cards_dates(tmp_path):
    card(tmp_path, names := {"k.mp4": {}, "c.mp4": {}, "f.mp4": {}})
    for number, name in enumerate(names):
        os.utime(tmp_path / name, (1e9, 1e9 + 10 * number))
    assert [path.name for path in video_files(".", tmp_path)] == list(names)


def test_thumbnails_proxies_and_other_folders_are_left_out(tmp_path):
    clips = "PRIVATE/M4ROOT/CLIP"
    card(tmp_path, {f"{clips}/C1.MP4": {}, "PRIVATE/M4ROOT/SUB/C1S03.MP4": {}, "left/a.mp4": {}})
    card(tmp_path, {f"{clips}/C1_Proxy.mov": {}, f"{clips}/small.mp4": {}}, size=(32, 24))
    for name in ("C1.THM", "C1.LRV", "C1M01.XML", "._C1.MP4"):
        (tmp_path / clips / name).touch()
    assert video_files(".", tmp_path) == [tmp_path / clips / "C1.MP4"]
