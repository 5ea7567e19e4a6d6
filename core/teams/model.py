"""The two teams' kits, and whose kit a sample is."""

from dataclasses import dataclass

import numpy as np

from ..records import means, records, totals
from .features import KIT_SIZE

TEAM_KEYS = ("a", "b")
NEITHER = 2
KIT_SAMPLE = np.dtype([("kit", "f4", KIT_SIZE), ("shirt", "f4", 3), ("weight", "f4")], align=True)
# In standard deviations of a team's own kit. Lowering it leaves players teamless; raising it enlists referees.
FURTHEST = 4.5
BLEND_REACH = 0.2


@dataclass(frozen=True)
class TeamModel:
    centres: np.ndarray  # (2, KIT_SIZE), team a first.
    precisions: np.ndarray
    shirts: np.ndarray  # BGR as filmed.

    @property
    def axis(self) -> list[float]:
        """From team b's kit to team a's."""
        return (self.centres[0] - self.centres[1]).tolist()

    def lettered(self, axis: list[float]) -> "TeamModel":
        """With the teams the same way round as in the model that has this axis."""
        return self.swapped() if np.dot(self.axis, axis) < 0 else self

    def swapped(self) -> "TeamModel":
        return TeamModel(self.centres[::-1], self.precisions[::-1], self.shirts[::-1])

    def classify(self, kits: np.ndarray) -> np.ndarray:
        """0 for team a, 1 for team b, and `NEITHER` for goalkeepers and officials."""
        offsets = kits[:, None] - self.centres
        distances = np.einsum("ntk,tkl,ntl->nt", offsets, self.precisions, offsets)
        return np.where(distances.min(axis=1) < FURTHEST**2, distances.argmin(axis=1), NEITHER)

    def could_be_blend(self, kits: np.ndarray) -> np.ndarray:
        """Whether shirt and shorts both lie between the teams', as in one box around two opponents."""
        parts, between = (kits - self.centres[0]).reshape(-1, 2, 3), (self.centres[1] - self.centres[0]).reshape(2, 3)
        shares = ((parts * between).sum(axis=2) / ((between**2).sum(axis=1) + 1e-9)).clip(0, 1)
        return np.linalg.norm(parts - shares[..., None] * between, axis=2).max(axis=1) < BLEND_REACH


def kit_samples(sightings: np.ndarray) -> np.ndarray:
    """The mean kit of each tracklet in each second, which evens out poses."""
    worn = sightings.compress((sightings["kit_trust"] > 0) & (sightings["tracklet"] != 0))
    keys = (worn["tracklet"].astype(int) << 32) + (worn["camera"].astype(int) << 24) + worn["time"].astype(int)
    sample, weights = np.unique(keys, return_inverse=True)[1], worn["kit_trust"] ** 2
    colours = {name: means(sample, worn[name], weights) for name in ("kit", "shirt")}
    return records(KIT_SAMPLE, weight=totals(sample, weights), **colours)
