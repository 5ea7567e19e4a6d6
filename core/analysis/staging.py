"""The step at the end of a run that adds the events from tracks to its staged tables."""

import pyarrow as pa
import pyarrow.parquet as pq

from ..match.spec import Match
from ..match.timeline import Span
from ..store.work import Work
from .analysis import Analysis
from .event_table import SCHEMA, with_play, with_raised_highlights


def stage_events(work: Work, match: Match) -> pa.Table:
    """Gives them all. Done a second time, it changes nothing."""
    events = work.folder.read_table("events.parquet")
    assert events is not None
    if events.column_names != SCHEMA.names:
        events = with_raised_highlights(with_play(events, _play_events(work, match)))
        work.stage(["events"], [(events,)])
    return events


def _play_events(work: Work, match: Match) -> pa.Table:
    def tracks(start: float, end: float) -> pa.Table:
        filters = [("time", ">=", start), ("time", "<", end)]
        return pq.read_table(work.folder.path("tracks.parquet"), filesystem=work.folder.system, filters=filters)

    with work.folder.open_table("tracks.parquet") as file:
        groups = (file.metadata.row_group(index) for index in range(file.num_row_groups))
        times = [group.column(file.schema.names.index("time")).statistics for group in groups if group.num_rows]
    if not times:
        return SCHEMA.empty_table()
    span = Span(min(each.min for each in times), max(each.max for each in times) + 1 / match.rate)
    return Analysis.read(tracks, match, span).events(tracks)
