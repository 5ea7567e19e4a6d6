"""Kit colours as numbers that exposure, white balance and shadow leave alone."""

import numpy as np

KIT_SIZE = 6
LOOK_SIZE = 15
SOFTENING = 20.0
USUAL_GRASS = np.array([0.75, 1.25, 1.0])
# From log BGR to lightness and two opponent colours. Lightness varies most with the light, so counts least.
AXES = np.array([[0.2, 0.3, 0.2], [0, -1, 1], [-1, 0.5, 0.5]]) * np.array([[1.0], [1.0], [0.9]])
PARTS = np.array([[1.0], [0.5]])


def colour_features(colours: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """The kit and the wearer's own look, for each row of one camera's colours as `read_colours` gives them.

    Every camera sees the same grass, so it serves as a grey card: the grass beside a person gives the
    brightness there, and all of it together gives the camera's colour cast.
    """
    if not len(colours):
        return np.zeros((0, KIT_SIZE)), np.zeros((0, LOOK_SIZE))
    grass = colours[:, 2] + SOFTENING
    brightness = grass.mean(axis=1, keepdims=True)
    cast = np.median(grass / brightness, axis=0) / USUAL_GRASS
    features = np.log((colours + SOFTENING) / (brightness * cast)[:, None] + 0.2) @ AXES.T
    return (features[:, :2] * PARTS).reshape(-1, KIT_SIZE), features[:, 4:].reshape(-1, LOOK_SIZE)
