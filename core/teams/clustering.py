"""Finding the two teams among the kits that all cameras saw."""

from itertools import combinations

import cv2
import numpy as np
from scipy.cluster.vq import kmeans
from scipy.spatial.distance import cdist

from ..drawing.palette import from_hex
from ..match.spec import Match
from ..match.timeline import period_at
from ..pitch.markings import distance_outside
from ..records import joined
from .features import KIT_SIZE
from .model import KIT_SAMPLE, TeamModel, kit_samples

KEPT_SAMPLES = 4000
FEWEST_SAMPLES = 8
# Two teams, two goalkeepers, the officials, and one for strays.
KITS_ON_A_PITCH = 6
# Distances between kit features: how far one kit scatters at most and at least, and how near two can be told apart.
KIT_RADIUS, LEAST_SPREAD, LEAST_SEPARATION = 0.35, 0.04, 0.15
SMALLEST_TEAM_SHARE = 0.15


class TeamFinder:
    """Keeps an even sample of the match in constant memory, and fits to it."""

    def __init__(self, match: Match) -> None:
        self._match = match
        self._random = np.random.default_rng(0)
        self._samples, self._lots = np.zeros(0, KIT_SAMPLE), np.zeros(0)
        self._seen = self._seen_at_fit = 0
        self._model: TeamModel | None = None

    def add(self, sightings: np.ndarray) -> None:
        off_pitch = distance_outside(self._match.pitch, sightings["position"]) > 0
        playing = sightings.compress(~off_pitch & (period_at(self._match, sightings["time"]) > 0))
        samples = kit_samples(playing)
        lots = np.append(self._lots, self._random.random(len(samples)))
        kept = np.argsort(lots)[:KEPT_SAMPLES]
        self._samples, self._lots = joined([self._samples, samples], KIT_SAMPLE).take(kept), lots[kept]
        self._seen += len(samples)

    def model(self, final: bool = False) -> TeamModel | None:
        """None while no two kits stand out. It is refitted only when the evidence has grown by half."""
        if final or self._seen > 1.5 * self._seen_at_fit:
            self._seen_at_fit = self._seen
            model = fit_teams(self._samples)
            self._model = model and named(model, self._match, None if final else self._model)
        return self._model


def fit_teams(samples: np.ndarray) -> TeamModel | None:
    kits, weights = samples["kit"].astype(float), samples["weight"].astype(float)
    if len(np.unique(kits, axis=0)) < FEWEST_SAMPLES:
        return None
    seeds = _seeds(kits, weights)
    _, centres, members = min(
        (_settle(kits, weights, np.array(pair)) for pair in combinations(seeds, 2)), key=lambda fit: fit[0]
    )
    if np.linalg.norm(centres[0] - centres[1]) < LEAST_SEPARATION:
        return None
    if members.sum(axis=1).min() < SMALLEST_TEAM_SHARE * members.sum():
        return None
    spreads = [np.cov(kits.T, aweights=team, ddof=0) + LEAST_SPREAD**2 * np.eye(KIT_SIZE) for team in members]
    return TeamModel(centres, np.linalg.inv(spreads), members @ samples["shirt"] / members.sum(axis=1)[:, None])


def _seeds(kits: np.ndarray, weights: np.ndarray) -> np.ndarray:
    """K-means++: each seed is drawn by its squared distance from those before, and then they are refined."""
    random, nearest, seeds = np.random.default_rng(0), np.ones(len(kits)), np.zeros((KITS_ON_A_PITCH, KIT_SIZE))
    for seed in seeds:
        seed[:] = random.choice(kits, p=weights * nearest / (weights @ nearest))
        nearest = np.minimum(nearest, ((kits - seed) ** 2).sum(axis=1))
    return kmeans(kits, seeds)[0]


def _settle(kits: np.ndarray, weights: np.ndarray, centres: np.ndarray) -> tuple[float, np.ndarray, np.ndarray]:
    """Two-means that leaves far samples out, so that a referee's kit pulls neither team."""
    for _ in range(6):
        distances = cdist(centres, kits)
        members = weights * (distances == distances.min(axis=0)) * (distances < KIT_RADIUS) + 1e-12
        centres = members @ kits / members.sum(axis=1)[:, None]
    return float(weights @ np.minimum(distances.min(axis=0), KIT_RADIUS) ** 2), centres, members


def named(model: TeamModel, match: Match, earlier: TeamModel | None) -> TeamModel:
    """Put team a first: by the match file's colours, else as it was before, else the lighter shirt."""
    shirts = _lab(model.shirts)
    stated = {
        side: _lab(np.array([from_hex(team.colour)]))[0]
        for side, team in enumerate([match.teams.a, match.teams.b])
        if team.colour
    }
    if stated:
        swap = (
            sum(
                np.linalg.norm(shirts[1 - side] - colour) - np.linalg.norm(shirts[side] - colour)
                for side, colour in stated.items()
            )
            < 0
        )
    elif earlier:
        swap = (model.centres[0] - model.centres[1]) @ (earlier.centres[0] - earlier.centres[1]) < 0
    else:
        swap = shirts[0, 0] < shirts[1, 0]
    return model.swapped() if swap else model


def _lab(colours: np.ndarray) -> np.ndarray:
    return cv2.cvtColor(colours[None].astype(np.float32) / 255, cv2.COLOR_BGR2LAB)[0]
