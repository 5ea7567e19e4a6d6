"""The paper's classes: speech (S) or none (N), over a crowd that is low, medium (singing) or high (cheering)."""

import numpy as np

LABELS = ("S-l", "N-l", "S-m", "N-m", "S-h", "N-h", "other")
OTHER = LABELS.index("other")
CLASSES = LABELS[:OTHER]
LOW, MEDIUM, HIGH = range(3)


def label_number(crowd: np.ndarray, speech: np.ndarray) -> np.ndarray:
    return 2 * crowd + ~speech


def by_crowd(chances: np.ndarray) -> np.ndarray:
    """The chances of a low, a medium and a high crowd, whether or not anyone speaks."""
    return chances[:, :OTHER].reshape(-1, 3, 2).sum(axis=2)
