"""Finding goalkeepers from a camera that has no place on the pitch, by where they are among the players."""

import numpy as np
from scipy.special import expit

from ..records import groups
from ..teams.model import NEITHER

# A logistic fit to the goalkeepers and referees of Roboflow's football-players-detection stills, on: being outermost
# along the picture, the lead beyond all players, being above or below them all, and the shorts' lightness.
WEIGHTS, OFFSET = np.array([6.5, 0.3, -4.0, 19.5]), -3.15
FEWEST_PLAYERS = 3


def keeping_goal_in_picture(samples: np.ndarray, teams: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """For each sample in neither team: the chance that it shows a goalkeeper, and how much nearer team a is."""
    chances, nearer_a = np.zeros((2, len(samples)))
    for _, rows in groups(samples["time"].astype(int) << 16 | samples["camera"]):
        odd, players = rows[teams[rows] == NEITHER], rows[teams[rows] != NEITHER]
        if len(odd) and len(players) >= FEWEST_PLAYERS:
            offsets = (samples["centre"][odd, None] - samples["centre"][players]) / samples["height"][odd, None, None]
            beyond = np.maximum(offsets.min(axis=1), -offsets.max(axis=1)).clip(0, (4, 1))
            outermost = np.abs(np.mean(offsets[..., 0] > 0, axis=1) - 0.5)
            shorts = samples["kit"][odd, 3].clip(-0.05, 0.15)
            chances[odd] = expit(np.column_stack([outermost, beyond, shorts]) @ WEIGHTS + OFFSET)
            # Defenders are on average nearer their goal than attackers are.
            nearer_a[odd] = np.abs(offsets[..., 0]) @ (teams[players] - teams[players].mean())
    return chances, nearer_a
