"""The pass that follows the online one, for recorded and live matches alike."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import partial

import pyarrow as pa

from ..core.match.spec import Match, Period
from ..core.match.timeline import Span
from ..core.periods import with_periods
from ..core.pipelines import OURS, Pipeline
from ..core.store.layout import CAMERA_TABLES
from ..core.store.tables import boxes_table, tracks_table
from ..core.store.work import Work
from ..core.teams.model import TeamModel
from ..core.tracking.stretches import stretches
from ..core.tracking.tally import Tally


@dataclass(frozen=True)
class Finished:
    tally: Tally = field(default_factory=Tally)
    teams: TeamModel | None = None
    periods: list[Period] = field(default_factory=list)  # As the tables have them.
    notes: list[str] = field(default_factory=list)


def finish_tracks(
    match: Match,
    work: Work,
    span: Span,
    windows: range,
    teams: TeamModel | None,
    pipeline: Pipeline = OURS,
    on_air: bool = False,
) -> Finished:
    """Stage the finished tables, and count what they hold. Teams that have been `on_air` keep their letters."""
    fused = partial(work.each, work.fused)
    match, refitted, notes = with_periods(match, teams, fused, windows)
    teams = refitted and teams and refitted.lettered(teams.axis) if on_air else refitted
    teams = teams and pipeline.last_teams(match, teams, fused(windows))
    finisher = pipeline.finisher(match, work, windows, teams)
    tally = Tally()

    def pieces() -> Iterator[tuple[pa.Table, pa.Table]]:
        for stretch in stretches(finisher.rows, match, work, span, windows):
            tally.add(stretch)
            yield tracks_table(stretch.tracks, match), boxes_table(stretch.boxes, match)

    work.stage(CAMERA_TABLES, pieces())
    return Finished(tally, teams, match.periods, notes)
