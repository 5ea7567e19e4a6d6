"""What needs the torch extra: training, the half-precision path and Ultralytics weights."""

import cv2
import numpy as np
import pyarrow.parquet as pq
import pytest
from touchline.cluster.cli import main
from touchline.core.boxes import PERSON, centres, iou
from touchline.core.detection.backends import SHIPPED_MODEL, OpenVinoBackend, TorchBackend
from touchline.core.detection.heatmap import decode
from touchline.graph import run_match
from touchline.lab.simulator import Play, rig
from touchline.lab.simulator.filming import KITS, film, true_boxes

pytestmark = pytest.mark.torch
CAMERA = rig(4, size=(1920, 1088))[0]


def still(seed):
    boxes = true_boxes(Play(seed=seed), CAMERA, 0)
    return next(film(Play(seed=seed), CAMERA, 1, KITS, 0))[1], boxes[CAMERA.model.shows(centres(boxes))]


def people(backend, pixels, least=0.5):
    found = decode(backend(pixels))
    return found["box"][(found["kind"] == PERSON) & (found["score"] > least)]


def test_half_precision_finds_what_int8_finds():
    import torch

    pixels, _ = still(0)
    half = TorchBackend(SHIPPED_MODEL, "cuda" if torch.cuda.is_available() else "cpu")
    int8 = people(OpenVinoBackend(SHIPPED_MODEL, 1), pixels, 0.6)
    assert len(int8) > 10
    assert iou(int8, people(half, pixels)).max(axis=1).min() > 0.75


def test_training_learns_to_find_people(tmp_path):
    for folder in ("images", "labels"):
        (tmp_path / folder).mkdir()
    for seed in range(4):
        pixels, boxes = still(seed)
        cv2.imwrite(str(tmp_path / f"images/{seed}.png"), pixels)
        rows = np.hstack([centres(boxes), boxes[:, 2:]]) / (CAMERA.model.size * 2)
        np.savetxt(tmp_path / f"labels/{seed}.txt", np.column_stack([np.ones(len(rows)), rows]))
    (tmp_path / "data.yaml").write_text("train: images\nnames: [ball, Player]\n")
    assert main(["train", "detector", str(tmp_path), "--out", str(tmp_path / "model"), "--steps", "400"]) == 0
    pixels, boxes = still(9)
    found = people(OpenVinoBackend(tmp_path / "model", 1), pixels, 0.35)
    assert len(found) < 2 * len(boxes)
    assert (iou(boxes, found).max(axis=1) > 0.4).mean() > 0.7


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
