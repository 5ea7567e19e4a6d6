"""Where everyone is at any moment. Motion is a formula of time, so a match of any length needs no memory."""

from dataclasses import dataclass, field

import numpy as np

from ...core.match.spec import Pitch
from ...core.pitch.markings import half_size

# A 4-4-2 that defends the left goal, in halves of the pitch's length and width.
FORMATION = np.array(
    [(-0.42, y) for y in (-0.62, -0.22, 0.2, 0.6)]
    + [(-0.13, y) for y in (-0.55, -0.15, 0.25, 0.65)]
    + [(0.25, -0.3), (0.25, 0.12)]
)
TEAMS = ["a"] * 10 + ["b"] * 10 + ["a", "b"] + [""] * 3
ROLES = ["player"] * 20 + ["goalkeeper"] * 2 + ["referee"] * 3
KEEPERS, ASSISTANTS = slice(20, 22), slice(23, 25)
# Each person sways with these sizes in metres and periods in seconds.
SWAYS, SWAY_PERIODS = np.array([5.0, 2.2, 0.6]), np.array([37.0, 13.0, 5.5])
PASS_SECONDS = 3.0


@dataclass
class Play:
    pitch: Pitch = field(default_factory=Pitch)
    seed: int = 0

    def __post_init__(self) -> None:
        random = np.random.default_rng(self.seed)
        shape = (len(ROLES) + 1, 2, len(SWAYS))
        self._phases = random.uniform(0, 2 * np.pi, shape)
        self._paces = 2 * np.pi / SWAY_PERIODS * random.uniform(0.75, 1.25, shape)
        self.heights = random.uniform(1.7, 1.9, len(ROLES))
        self.teams, self.roles = TEAMS, ROLES

    def people(self, time: float) -> np.ndarray:
        """Positions in the order of `roles` and `teams`."""
        half = half_size(self.pitch)
        homes = np.vstack([FORMATION, -FORMATION, [(-0.88, 0), (0.88, 0), (0, 0.05), (-0.4, 0), (0.4, 0)]]) * half
        sway = np.sin(self._phases[1:] + self._paces[1:] * time) @ SWAYS
        # The whole game drifts up and down the pitch, and so from camera to camera.
        drift = np.sin(self._phases[0, :, 0] + self._paces[0, :, 0] * time / 2) * half * (0.33, 0.1)
        places = homes + sway + drift
        places[KEEPERS] = homes[KEEPERS] + 0.45 * sway[KEEPERS] + 0.1 * drift
        places[ASSISTANTS, 1] = (half[1] + 1) * np.array([1, -1])
        return places

    def ball(self, time: float) -> np.ndarray:
        """It stays at a player's feet, then rolls to another."""
        number, part = divmod(time / PASS_SECONDS, 1)
        holders = [np.random.default_rng([self.seed, abs(int(number) + step)]).integers(20) for step in (0, 1)]
        giver, taker = self.people(time)[holders] + (0.5, -0.2)
        return giver + (taker - giver) * np.clip(1.5 * part - 0.5, 0, 1)

    def ball_height(self, time: float) -> float:
        return 0.0
