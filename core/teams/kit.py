"""The colours that a person wears, read from a picture and freed from its light."""

import numpy as np

from ..media.picture import Picture


def _grid(across: list[float], down: list[float]) -> np.ndarray:
    return np.array([(x, y) for y in down for x in across])


# In fractions of the box.
SHIRT = _grid([0.3, 0.4, 0.5, 0.6, 0.7], [0.21, 0.26, 0.31, 0.36, 0.41])
SHORTS = _grid([0.3, 0.4, 0.5, 0.6, 0.7], [0.51, 0.55, 0.59])
GROUND = _grid([-0.6, -0.25, 1.25, 1.6], [0.75, 0.9, 1.05])
UNDERFOOT = _grid([0.0, 0.5, 1.0], [1.04, 1.1, 1.16])
PARTS = (SHIRT, SHORTS, GROUND, UNDERFOOT)


def read_colours(picture: Picture, boxes: np.ndarray) -> np.ndarray:
    """BGR of the shirt, the shorts, the ground around and the ground underfoot, for each box: (n, 4, 3)."""
    samples = picture.colours_at(boxes[:, None, :2] + boxes[:, None, 2:] * np.concatenate(PARTS))
    shirt, shorts, ground, underfoot = np.split(samples, np.cumsum([len(part) for part in PARTS[:-1]]), axis=1)
    grass = np.median(ground, axis=1, keepdims=True)
    return np.stack(
        [_cloth(shirt, grass), _cloth(shorts, grass), grass[:, 0], np.median(underfoot, axis=1)], axis=1
    ).round()


def _cloth(samples: np.ndarray, grass: np.ndarray) -> np.ndarray:
    # Samples that look like grass count for little, not for nothing: on a green kit they are all there is.
    difference = np.linalg.norm(np.log((samples + 30) / (grass + 30)), axis=2, keepdims=True)
    weights = np.minimum(difference / 0.45, 1) ** 2 + 0.02
    return (samples * weights).sum(axis=1) / weights.sum(axis=1)
