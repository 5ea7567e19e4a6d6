"""The stages from observations to finished tracks, as `--tracker` chooses them."""

from collections.abc import Iterable, Sequence

import numpy as np

from .deepsort.checks import FOLLOWERS
from .deepsort.finishing import PlainFinisher
from .deepsort.roster import Roster
from .deepsort.teams import FirstFrameTeams, teams_in_play
from .deepsort.view import ZoneView
from .deepsort.zones import Zones
from .match.spec import Match, Pitch
from .pitch.camera import CameraModel
from .teams.clustering import TeamFinder
from .teams.model import TeamModel
from .tracking.finishing import Finisher
from .tracking.online import OnlineTracker
from .tracking.view import View


class PitchPipeline:
    team_finder, tracker, finisher = TeamFinder, OnlineTracker, Finisher

    def view(self, index: int, camera: CameraModel | None, pitch: Pitch, has_pictures: bool) -> View:
        return View(index, camera, pitch, has_pictures)

    def last_teams(self, match: Match, teams: TeamModel, windows: Iterable[np.ndarray]) -> TeamModel | None:
        """Once the periods are known."""
        return teams


class PaperPipeline:
    team_finder, tracker, finisher = FirstFrameTeams, Roster, PlainFinisher

    def __init__(self, follower: str, zones: Zones) -> None:
        self._follower, self._zones = FOLLOWERS[follower], zones

    def view(self, index: int, camera: CameraModel | None, pitch: Pitch, has_pictures: bool) -> ZoneView:
        return ZoneView(index, camera, pitch, self._zones, self._follower(has_pictures))

    def last_teams(self, match: Match, teams: TeamModel, windows: Iterable[np.ndarray]) -> TeamModel | None:
        return teams_in_play(match, windows) if match.periods else teams


Pipeline = PitchPipeline | PaperPipeline
OURS = PitchPipeline()


def pipeline_for(tracker: str, cameras: Sequence[CameraModel | None], pitch: Pitch) -> Pipeline:
    return OURS if tracker == "pitch" else PaperPipeline(tracker, Zones(cameras, pitch))
