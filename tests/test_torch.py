"""What needs the torch extra: training, and the half-precision path."""

import cv2
import numpy as np
import pytest
from touchline.cluster.cli import main
from touchline.core.boxes import PERSON, centres, iou
from touchline.core.detection.backends import SHIPPED_MODEL, OpenVinoBackend, TorchBackend
from touchline.core.detection.heatmap import decode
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
