"""Users' own Ultralytics weights."""

import pyarrow.parquet as pq
import pytest
from touchline.cluster.cli import main
from touchline.graph import run_match

pytestmark = pytest.mark.torch


def test_ultralytics_weights_run_through_the_graph(filmed_match, tmp_path, monkeypatch):
    monkeypatch.setenv("YOLO_CONFIG_DIR", str(tmp_path))
    import torch
    from ultralytics import YOLO

    # Untrained weights, biased to see a person in every coarse cell.
    model = YOLO("yolo11n.yaml")
    model.model.names = dict(enumerate(["cat", "person", *map(str, range(78))]))
    with torch.no_grad():
        model.model.model[-1].cv3[2][-1].bias[1] = 3
    model.save(tmp_path / "own.pt")
    result = run_match(
        filmed_match.parent / "cam1.mp4", tmp_path / "out", detector=tmp_path / "own.pt", detect_rate=2, end=3
    )
    assert result.record["settings"]["detector"] == "own.pt"
    # Those boxes never move, so they are observed and none becomes a person.
    observed = pq.read_table(next(tmp_path.glob("out/_work/observations/*/*.parquet")))
    assert observed.num_rows > 100
    assert observed["score"].to_numpy() == pytest.approx(0.95, abs=0.02)
    assert result.boxes().num_rows == 0


def test_weights_that_are_none_are_refused(filmed_match, tmp_path, capsys):
    (tmp_path / "bad.pt").write_text("not weights")
    assert main(["run", str(filmed_match), "--out", str(tmp_path / "out"), "--detector", str(tmp_path / "bad.pt")]) == 2
    assert "bad.pt" in capsys.readouterr().err
