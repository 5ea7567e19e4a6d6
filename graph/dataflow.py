"""A recorded run's two branches side by side: the cameras' actors and the broadcast's tasks."""

import math
from collections.abc import Callable
from contextlib import ExitStack
from dataclasses import dataclass

import numpy as np
import pyarrow as pa

from ..actors.fusion import FusionActor
from ..actors.teams import TeamActor
from ..core.analysis.staging import stage_events
from ..core.broadcast.feed import FeedFile
from ..core.broadcast.tables import Indexed
from ..core.match.spec import Match
from ..core.media.files import VideoFile
from ..core.media.recording import Recording
from ..core.store.layout import BROADCAST_TABLES, CAMERA_TABLES
from ..core.store.tables import empty_tables
from ..core.store.work import Work
from .crew import Crew
from .indexing import Indexing
from .journal import Journal
from .plan import Plan
from .tracking import FUSION, TEAMS, Tracked, Tracking


@dataclass(frozen=True)
class Outcome:
    match: Match  # With its final periods.
    tracked: Tracked
    indexed: Indexed | None
    feed: list[FeedFile]


def early_crew() -> Crew:
    """The actors that every match with cameras needs, and that reserve nothing."""
    crew = Crew()
    crew.hire_nearby(FUSION, FusionActor)
    crew.hire_nearby(TEAMS, TeamActor)
    return crew


def run_dataflow(
    plan: Plan, work: Work, journal: Journal, shared_crew: Crew | None, on_progress: Callable[[float], None]
) -> Outcome:
    """Run to the end and stage the branches' tables. `on_progress` hears the share that is done."""

    def on_step() -> None:
        if indexing and not (tracking and tracking.is_seating):  # The cameras have first call on the cores.
            indexing.advance()
        on_progress(float(np.average([branch.share_done for branch in branches], weights=efforts)))

    crew = shared_crew or Crew()
    tracking = Tracking(plan, work, journal, crew) if plan.cameras else None
    indexing = Indexing(plan, work) if plan.feed else None
    branches = [branch for branch in (tracking, indexing) if branch]
    filmed = [file for each in plan.cameras if isinstance(each.source, Recording) for file in each.source.files]
    televised = [file.video for file in plan.feed if file.video]
    efforts = [_effort(videos) for branch, videos in ((tracking, filmed), (indexing, televised)) if branch]
    with ExitStack() as stack:
        stack.push(crew)
        for branch in branches:
            stack.callback(branch.stop)
        tracked = tracking.run(on_step) if tracking else Tracked()
        match = plan.match.model_copy(update={"periods": tracked.finished.periods or plan.match.periods})
        if tracking:
            tracking.stop()
        if indexing or not shared_crew:  # The broadcast's tasks need the cores.
            crew.dismiss_all()
        indexed = indexing.finish(match, on_step) if indexing else None
        stack.pop_all()
    return Outcome(match, tracked, indexed, plan.feed)


def _effort(videos: list[VideoFile]) -> float:
    """In pixels to decode. Sound and supplied boxes cost next to nothing."""
    return 1 + sum(math.prod(video.size) * video.duration / video.interval for video in videos)


def stage_the_rest(work: Work, outcome: Outcome) -> pa.Table:
    """What no branch has staged, and then the events that need both. Gives the events."""
    for name in CAMERA_TABLES * (not outcome.match.cameras) + BROADCAST_TABLES * (not outcome.indexed):
        work.stage([name], [(empty_tables(outcome.match)[name],)])
    return stage_events(work, outcome.match)
