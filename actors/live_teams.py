"""What a live match learns slowly from all its cameras: the two kits, and how late each feed is."""

import numpy as np
import ray

from ..core.match.spec import Match
from ..core.records import groups
from ..core.s3 import patient
from ..core.store.work import Work
from ..core.sync.live import Delays
from ..core.teams.clustering import TeamFinder
from ..core.teams.model import TeamModel


@ray.remote
class LiveTeamActor:
    def begin(self, match: Match, adjustable: set[int]) -> None:
        self._finder, self._delays = TeamFinder(match), Delays(adjustable)

    def feed(self, sightings: np.ndarray, now: float) -> tuple[TeamModel | None, dict[int, float]]:
        """The best model so far, and the seconds to add to any camera's clock."""
        self._finder.add(sightings)
        for camera, rows in groups(sightings["camera"]):
            self._delays.add(camera, sightings[rows])
        return self._finder.model(), self._delays.corrections(now)

    @patient
    def finish(self, match: Match, work: Work, windows: range) -> TeamModel | None:
        """From the whole match, now that its periods are known."""
        finder = TeamFinder(match)
        for window in windows:
            finder.add(work.fused(window))
        return finder.model(final=True)
