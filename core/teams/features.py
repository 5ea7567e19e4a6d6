"""Kit colours as numbers that exposure, white balance and shadow leave alone."""

import numpy as np

KIT_SIZE = 6
SOFTENING = 20.0
USUAL_GRASS = np.array([0.75, 1.25, 1.0])
# From log BGR to lightness and two opponent colours. Lightness varies most with the light, so counts least.
AXES = np.array([[0.2, 0.3, 0.2], [0, -1, 1], [-1, 0.5, 0.5]]) * np.array([[1.0], [1.0], [0.9]])
PARTS = np.array([[1.0], [0.5]])


def kit_features(colours: np.ndarray) -> np.ndarray:
    """`KIT_SIZE` numbers for each of one camera's colours (shirt, shorts, ground, underfoot).

    Every camera sees the same grass, so it serves as a grey card: the grass beside a person gives the
    brightness there, and all of it together gives the camera's colour cast.
    """
    if not len(colours):
        return np.zeros((0, KIT_SIZE))
    grass = colours[:, 2] + SOFTENING
    brightness = grass.mean(axis=1, keepdims=True)
    cast = np.median(grass / brightness, axis=0) / USUAL_GRASS
    relative = (colours[:, :2] + SOFTENING) / (brightness * cast)[:, None]
    return (np.log(relative + 0.2) @ AXES.T * PARTS).reshape(-1, KIT_SIZE)
