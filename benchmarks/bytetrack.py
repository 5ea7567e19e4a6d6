"""Ultralytics' ByteTrack with its default settings, in DeepSORT's place in the paper's pipeline."""

import numpy as np

UNUSED_SIZE = (1, 1)


class ByteTrack:
    uses_looks = False
    least_score = 0.0  # It has thresholds of its own, and a use for weak boxes.

    def __init__(self, has_looks: bool) -> None:
        from ultralytics.trackers import BYTETracker
        from ultralytics.utils import ROOT, YAML, IterableSimpleNamespace

        self._tracker = BYTETracker(IterableSimpleNamespace(**YAML.load(ROOT / "cfg/trackers/bytetrack.yaml")))

    def step(self, boxes: np.ndarray, scores: np.ndarray, embeddings: np.ndarray | None) -> np.ndarray:
        from ultralytics.engine.results import Boxes

        found = np.column_stack([boxes[:, :2], boxes[:, :2] + boxes[:, 2:], scores, np.zeros(len(boxes))])
        tracks = self._tracker.update(Boxes(found, UNUSED_SIZE)).reshape(-1, 8)
        return np.column_stack([tracks[:, 7], tracks[:, 4], tracks[:, :2], tracks[:, 2:4] - tracks[:, :2]])
