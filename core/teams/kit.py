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
HEAD = _grid([0.35, 0.45, 0.55, 0.65], [0.03, 0.09, 0.14])
ARMS = _grid([0.05, 0.15, 0.25, 0.75, 0.85, 0.95], [0.31, 0.36, 0.42, 0.47, 0.53])
KNEES = _grid([0.15, 0.25, 0.35, 0.45, 0.55, 0.65, 0.75, 0.85], [0.64, 0.69, 0.75])
BOOTS = _grid([0.05, 0.15, 0.25, 0.35, 0.45, 0.55, 0.65, 0.75, 0.85, 0.95], [0.91, 0.97])
PARTS = (SHIRT, SHORTS, GROUND, UNDERFOOT, HEAD, ARMS, KNEES, BOOTS)
POINTS, SPLITS = np.concatenate(PARTS), np.cumsum([len(part) for part in PARTS[:-1]])
MEMBERS = np.repeat(np.eye(len(PARTS), dtype=np.float32), [len(part) for part in PARTS], axis=0)


def read_colours(picture: Picture, boxes: np.ndarray) -> np.ndarray:
    """For each box, BGR of: shirt, shorts, the ground around and underfoot; hair, boots, face, arms and knees."""
    # Colours run along the first axis and points along the last, which keeps NumPy's inner loops long.
    places = boxes.T[:2, :, None] + boxes.T[2:, :, None] * POINTS.T[:, None]
    samples = np.ascontiguousarray(picture.colours_at(places.transpose(1, 2, 0)).transpose(2, 0, 1), np.float32)
    logs = np.log(samples + 30)
    grass, underfoot = _median(samples[..., SPLITS[1] : SPLITS[2]]), _median(samples[..., SPLITS[2] : SPLITS[3]])
    # Samples that look like grass count for little, not for nothing: on a green kit they are all there is.
    shirt, shorts, _, _, hair, _, _, boots = _part_means(samples, _unlike(logs, grass))
    _, green, red = samples
    skin = _part_means(samples, np.clip((red - green) / (green + 30) / 0.15, 0, 1) * _unlike(logs, shirt))[4:7]
    return np.array([shirt, shorts, grass, underfoot, hair, boots, *skin]).round().transpose(2, 0, 1)


def _median(samples: np.ndarray) -> np.ndarray:
    """Several times faster than NumPy's on so few."""
    ordered, count = np.sort(samples), samples.shape[-1]
    return (ordered[..., count // 2] + ordered[..., (count - 1) // 2]) / 2


def _unlike(logs: np.ndarray, colours: np.ndarray) -> np.ndarray:
    return np.minimum(np.square(logs - np.log(colours[..., None] + 30)).sum(axis=0) / 0.45**2, 1)


def _part_means(samples: np.ndarray, weights: np.ndarray) -> np.ndarray:
    shares = weights + 0.02
    return ((samples * shares) @ MEMBERS / (shares @ MEMBERS)).transpose(2, 0, 1)
