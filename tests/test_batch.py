"""What `batch` finds in an archive, and how a recording is split in time."""

import json
import os
import shutil

import pytest
from helpers import copy_of, edit
from hypothesis import given
from hypothesis import strategies as st
from touchline.cluster.archive import find_items
from touchline.cluster.cli import main
from touchline.core.store import open_result
from touchline.core.store.folder import Folder
from touchline.graph.splitting import SHORTEST_PIECE, shared_out, unobserved


def test_broadcasts_that_no_match_names_are_found_and_results_mirror_the_paths(tmp_path):
    files = ["a/left/1.mp4", "a/extra.ts", "tv/x.ts", "tv/y.mp4", "tv/y.wav", "bad/cam.mp4", "out/z.mp4", "tv/.x.ts"]
    for name in files:
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).touch()
    (tmp_path / "a/Match.toml").write_text(
        '[[cameras]]\nname = "l"\nsource = "left"\n[broadcast]\nsource = "../tv/x.ts"'
    )
    (tmp_path / "bad/match.toml").write_text("cameras = ")
    found = find_items(Folder.local(tmp_path), Folder.local(tmp_path / "out"))
    assert {item.source: item.result for item in found} == {
        "a/Match.toml": "a",
        "a/extra.ts": "a/extra",
        "bad/match.toml": "bad",
        "tv/y.mp4": "tv/y.mp4",
        "tv/y.wav": "tv/y.wav",
    }


@pytest.mark.parametrize(("archive", "options"), [("empty", []), ("absent", []), ("match", ["--only", "other*"])])
def test_finding_nothing_exits_2(boxed_match, tmp_path, archive, options):
    copy_of(boxed_match, tmp_path)
    (tmp_path / "empty").mkdir()
    assert main(["batch", str(tmp_path / archive), "--out", str(tmp_path / "out"), *options]) == 2
    assert not (tmp_path / "out").exists()


def test_a_match_is_run_again_only_when_something_has_changed(boxed_match, tmp_path, capsys, embedded_ray):
    match = copy_of(boxed_match, tmp_path / "archive")

    def batch(*options):
        status = main(["batch", str(tmp_path / "archive"), "--out", str(tmp_path / "out"), "--end", "2", *options])
        return status, capsys.readouterr().out.splitlines()[-1]

    assert batch("--dry-run") == (0, "1 to run.")
    assert not (tmp_path / "out").exists()
    assert [batch(), batch("--only", "match")] == [(0, "1 done."), (0, "1 skipped.")]
    edit(match, "rate = 25", "rate = 0")
    assert batch() == (1, "1 failed.")
    assert open_result(tmp_path / "out/match").match.rate == 25
    edit(match, "rate = 0", "rate = 10")
    assert batch() == (0, "1 done.")
    assert open_result(tmp_path / "out/match").match.rate == 10
    edit(match, 'points = "cam2_points.csv"', "")
    assert batch() == (1, "1 failed.")
    assert open_result(tmp_path / "out/match").status == "complete"


def test_names_that_no_result_can_have_fail_alone(boxed_match, tmp_path, embedded_ray):
    match = copy_of(boxed_match, tmp_path / "archive")
    shutil.copytree(boxed_match.parent, match.with_name("tracks"))
    (tmp_path / "archive" / os.fsdecode(b"caf\xe9.wav")).touch()
    assert main(["batch", str(tmp_path / "archive"), "--out", str(tmp_path / "out"), "--end", "2"]) == 1
    items = json.loads((tmp_path / "out/batch.json").read_text())["items"]
    assert [item["outcome"] for item in items] == ["failed", "done", "failed"]
    assert "rename" in items[0]["error"]
    assert "rename" in items[2]["error"]


@given(
    stored=st.sets(st.integers(0, 200), max_size=8),
    begun=st.sets(st.integers(0, 200), max_size=4),
    idle=st.integers(0, 40),
)
def test_helpers_get_separate_windows_that_nobody_has_begun(stored, begun, idle):
    pieces = unobserved(0, range(200), stored, begun)
    assert [window for piece in pieces for window in piece.windows] == sorted(set(range(200)) - stored)
    given_out = shared_out(pieces, idle)
    windows = [window for piece in given_out for window in piece.windows]
    assert len(given_out) <= idle
    assert len(set(windows) - stored - begun) == len(windows)
    assert all(len(piece.windows) >= SHORTEST_PIECE for piece in given_out)


def test_two_cameras_can_use_twenty_workers():
    pieces = [piece for camera in range(2) for piece in unobserved(camera, range(1080), set(), set())]
    assert [len(piece.windows) for piece in shared_out(pieces, 18)] == [108] * 18
