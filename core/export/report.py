"""The match report: one HTML file, with no script and nothing to fetch."""

from base64 import b64encode
from pathlib import Path
from typing import Any

import numpy as np
import pyarrow.compute as pc
from jinja2 import Environment, FileSystemLoader, StrictUndefined

from ..analysis.analysis import Analysis
from ..analysis.strides import ZONE_EDGES, ZONES
from ..drawing.heat import BORDER, Stay, heat_of
from ..drawing.palette import ink_on, team_colours, to_hex
from ..drawing.plan_view import PlanView, plan_lines
from ..drawing.who import Who
from ..match.timeline import clock_text
from ..media.writer import encode_png
from ..store import Result
from ..store.marks import TEAMS, marks_of
from ..store.pieces import spans_of

POLICY = "default-src 'none'; style-src 'unsafe-inline'; img-src data:"
HEAT_WIDTH = 640
ON_THE_PLAN = 11
TEMPLATES = Environment(
    loader=FileSystemLoader(Path(__file__).parent),
    autoescape=True,
    undefined=StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
)
TEMPLATES.filters["clock"] = clock_text


def report(result: Result) -> str:
    pitch, analysis = result.match.pitch, result.analysis()
    stays = [Stay.of(marks_of(result.tracks(*span)), pitch).summed() for span in spans_of(analysis.span)]
    return report_of(result, analysis, stays)


def report_of(result: Result, analysis: Analysis, stays: list[Stay]) -> str:
    events, match = result.events(analysis=analysis), result.match
    whole, by_period = (result.stats(by_period=each, analysis=analysis) for each in (False, True))
    people = whole.people.sort_by([("seconds", "descending"), ("id", "ascending")]).to_pylist()
    teams = {row["team"]: _team(row, people, result, analysis, stays) for row in whole.teams.to_pylist()}
    strays = _team({"team": None, "name": "Players with no team"}, people, result, analysis, stays)
    return TEMPLATES.get_template("report.html").render(
        match=match,
        policy=POLICY,
        running=not result.is_published,
        span=analysis.span,
        played=sum(span.end - span.start for span in analysis.periods.values()),
        teams=teams,
        has_teams=analysis.has_teams,
        squads=[each for each in (*teams.values(), strays) if each["players"]],
        people={person["id"]: person for person in people},
        periods=by_period.teams.to_pylist(),
        possession=analysis.possession(analysis.span).to_pylist(),
        events=events.filter(pc.field("kind").isin(["goal", "shot", "offside_candidate"])).to_pylist(),
        highlights=events.filter(pc.field("kind") == "highlight").sort_by([("score", "descending")]).to_pylist()[:10],
        zones=list(zip(ZONES, 3.6 * np.array([0, *ZONE_EDGES]), strict=True)),
        lines=[" ".join(f"{x:.1f},{y:.1f}" for x, y in line) for line in plan_lines(match.pitch)],
        half=(match.pitch.length / 2 + BORDER, match.pitch.width / 2 + BORDER),
        notes=result.record["warnings"] + [each.text for each in result.corrections if each.state == "unfit"],
        corrected=sum(each.state == "applied" for each in result.corrections),
    )


def _team(row: dict, people: list[dict], result: Result, analysis: Analysis, stays: list[Stay]) -> dict[str, Any]:
    """Its heat map is turned as its mean positions are. Players with no team have one only if they are everyone."""
    key, pitch, colour = row["team"], result.match.pitch, team_colours(result.record)[row["team"]]
    turn = analysis.directions[1, TEAMS.index(key)]
    heat = PlanView(pitch, HEAT_WIDTH, 1).heatmap(heat_of(stays, Who(key), pitch, 1)[::turn, ::turn])
    players = [person for person in people if person["team"] == key and person["role"] != "referee"]
    return row | {
        "name": row["name"] or result.match.teams.name_of(key),
        "colour": to_hex(colour),
        "ink": to_hex(ink_on(colour)),
        "heat": b64encode(encode_png(heat)).decode() if key or not analysis.has_teams else None,
        "players": players,
        "on_the_plan": players[: ON_THE_PLAN if key else 2 * ON_THE_PLAN],
    }
