"""The paper's teams: two-means on the colour at the centre of each box in the cameras' first frames."""

from collections.abc import Iterable

import numpy as np

from ..match.spec import Match
from ..match.timeline import period_at
from ..records import groups
from ..teams.clustering import named
from ..teams.model import NEITHER, TeamModel


class CentreTeams(TeamModel):
    """Here a kit starts with the BGR of its box's centre. Everyone joins the nearer team, officials too."""

    def classify(self, kits: np.ndarray) -> np.ndarray:
        return np.linalg.norm(kits[:, None, :3] - self.shirts, axis=2).argmin(axis=1)


def sides(kits: np.ndarray, teams: TeamModel | None) -> np.ndarray:
    """A camera with no pictures leaves kits at zero."""
    return np.where(kits.any(axis=1), teams.classify(kits) if teams else NEITHER, NEITHER)


class FirstFrameTeams:
    """Stands in for `TeamFinder`."""

    def __init__(self, match: Match) -> None:
        self._match = match
        self._colours: dict[int, np.ndarray] = {}
        self._model: TeamModel | None = None

    def add(self, sightings: np.ndarray) -> None:
        playing = sightings[sightings["kit"].any(axis=1) & (period_at(self._match, sightings["time"]) > 0)]
        for camera, rows in groups(playing["camera"]):
            if camera not in self._colours:
                own = playing[rows]
                frames = (own["kit"][frame, :3] for _, frame in groups(own["frame"]))
                # One colour cannot be split in two.
                if (first := next((each for each in frames if np.ptp(each, axis=0).any()), None)) is not None:
                    self._colours[camera], self._model = first, None

    def model(self, final: bool = False) -> TeamModel | None:
        from sklearn.cluster import KMeans  # Slow to import, and no other tracker needs it.

        if self._colours and not self._model:
            colours = np.concatenate([self._colours[camera] for camera in sorted(self._colours)], dtype=float)
            shirts = KMeans(2, n_init=10, random_state=0).fit(colours).cluster_centers_
            ordered = named(TeamModel(shirts, np.zeros(2), shirts), self._match, None)
            self._model = CentreTeams(ordered.centres, ordered.precisions, ordered.shirts)
        return self._model


def teams_in_play(match: Match, windows: Iterable[np.ndarray]) -> TeamModel | None:
    """Fitted again from stored sightings, since periods that were found later may leave out the first frames."""
    finder = FirstFrameTeams(match)
    for sightings in windows:
        finder.add(sightings)
    return finder.model()
