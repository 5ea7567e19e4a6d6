import json
from unittest.mock import Mock

import numpy as np
import pyarrow as pa
import pytest
from hypothesis import given
from hypothesis import strategies as st
from touchline.core.errors import InputError
from touchline.core.observations import FRAME, OBSERVATION, Window
from touchline.core.records import records
from touchline.core.store import open_result
from touchline.core.store.fingerprint import LEFT_OUT
from touchline.core.store.folder import Folder
from touchline.core.store.layout import FORMAT, TABLES
from touchline.core.store.leases import lease
from touchline.core.store.publishing import announce, is_done, publish
from touchline.core.store.work import Work

OLD, NEW = "0" * 16, "1" * 16


def staged(folder, generation):
    work = Work(Folder.local(folder), generation, ["key"])
    record = {
        "format": FORMAT,
        "status": "running",
        "published": False,
        "generation": generation,
        "fingerprint": {"rate": generation},
    }
    announce(work, record)
    table = pa.table({"time": [0.0], "camera": [generation]})
    work.stage(TABLES, [(table,) * len(TABLES)])
    return work, record | {"status": "complete", "published": True}


@given(count=st.integers(0, 40), seed=st.integers(0, 99), last=st.booleans())
def test_a_stored_window_comes_back_whole(tmp_path_factory, count, seed, last):
    random = np.random.default_rng(seed)
    observations = records(
        OBSERVATION,
        time=random.random(count),
        box=random.random((count, 4)),
        colours=random.integers(0, 256, (count, *OBSERVATION["colours"].shape)),
    )
    frames = records(FRAME, time=random.random(seed), frame=np.arange(seed), searched=random.random(seed) < 0.5)
    work = Work(Folder.local(tmp_path_factory.mktemp("work")), "g", ["key"])
    work.store_observed(0, 3, Window(frames, observations, [(1.5, 2.5)], last))
    window = work.observed(0, 3)
    assert np.array_equal(window.observations, observations)
    assert np.array_equal(window.frames, frames)
    assert (window.gaps, window.last) == ([[1.5, 2.5]], last)


def test_a_torn_part_counts_as_missing(tmp_path):
    work = Work(Folder.local(tmp_path), "g", ["key"])
    work.store_observed(0, 0, Window.nothing())
    [part] = tmp_path.rglob("*.parquet")
    part.write_bytes(part.read_bytes()[:50])
    assert work.observed(0, 0) is None


def test_a_failed_write_leaves_the_old_file(tmp_path):
    folder = Folder.local(tmp_path)
    folder.write_json("a.json", 1)
    with pytest.raises(OSError, match="full"), folder.writing("a.json") as stream:
        stream.write(b"2")
        raise OSError("full")
    assert [path.read_text() for path in tmp_path.iterdir()] == ["1"]


def test_the_old_generation_stays_until_the_new_one_is_published(tmp_path):
    publish(*staged(tmp_path, OLD))
    new = staged(tmp_path, NEW)
    assert open_result(tmp_path).tracks()["camera"].to_pylist() == [OLD]
    publish(*new)
    assert open_result(tmp_path).tracks()["camera"].to_pylist() == [NEW]
    assert not (tmp_path / "_work" / OLD).exists()


def test_a_publish_cut_short_is_never_taken_for_a_result(tmp_path):
    publish(*staged(tmp_path, OLD))
    staged(tmp_path, NEW)
    (tmp_path / "_work" / NEW / "tracks.parquet").replace(tmp_path / "tracks/part-0.parquet")
    assert not is_done(Folder.local(tmp_path), {"rate": OLD}, overwrite=False)
    with pytest.raises(InputError, match="half replaced"):
        open_result(tmp_path)


def test_a_result_of_the_first_release_is_left_alone_unless_overwritten(tmp_path):
    work, record = staged(tmp_path, OLD)
    publish(work, record)
    assert is_done(work.result, {"rate": OLD, LEFT_OUT: NEW}, overwrite=False)
    assert not is_done(work.result, {"rate": OLD, LEFT_OUT: NEW}, overwrite=True)
    work.result.write_json("run.json", record | {"fingerprint": {"rate": OLD, LEFT_OUT: OLD}})
    with pytest.raises(InputError, match="changed: offsets left out"):
        is_done(work.result, {"rate": OLD, LEFT_OUT: NEW}, overwrite=False)


def test_an_outage_is_not_taken_for_missing_tables(tmp_path, monkeypatch):
    publish(*staged(tmp_path, OLD))
    with monkeypatch.context() as patch, pytest.raises(ConnectionError):
        patch.setattr(Folder, "open_table", Mock(side_effect=ConnectionError))
        staged(tmp_path, NEW)
    assert open_result(tmp_path).status == "complete"


def test_two_runs_cannot_write_one_result(tmp_path):
    with lease(Folder.local(tmp_path)), pytest.raises(InputError, match="another run"), lease(Folder.local(tmp_path)):
        pass


def test_a_newer_format_is_refused(tmp_path):
    (tmp_path / "run.json").write_text(json.dumps({"format": FORMAT + 1}))
    with pytest.raises(InputError, match="newer"):
        open_result(tmp_path)


def test_publishing_keeps_what_others_put_under_work(tmp_path):
    (tmp_path / "_work/notes").mkdir(parents=True)
    publish(*staged(tmp_path, NEW))
    assert (tmp_path / "_work/notes").exists()
