"""The shapes of replies, as the OpenAPI description gives them."""

from typing import Literal

from pydantic import BaseModel, Field

from ..core.match.spec import Period, Pitch, TeamKey
from ..core.pitch.coverage import Outline
from ..core.store.result import Role

PlanKind = Literal["positions", "trails", "heatmap"]
View = Literal["positions", "trails", "heatmap", "player", "shape", "possession"]
Status = Literal["running", "complete", "incomplete", "unreadable"]
EventKind = Literal["crowd", "replay", "highlight", "pass", "shot", "goal", "out", "offside_candidate"]


class TeamInfo(BaseModel):
    name: str
    colour: str


class MatchSummary(BaseModel):
    id: str
    name: str
    status: Status
    problem: str | None = Field(None, description="Why it is unreadable, or why its run stopped.")
    started: str | None = Field(None, description="When its run began.")
    duration: float | None = Field(None, description="Seconds; null until it has finished.")
    teams: dict[TeamKey, TeamInfo] = {}


class MatchPage(BaseModel):
    matches: list[MatchSummary]
    next: str | None = Field(description="Give this as `after` for the next page; null on the last.")


class Stretch(BaseModel):
    start: float
    end: float


class CameraHealth(BaseModel):
    size: tuple[int, int]
    offset: float | list[float] | None = None
    drift: float = 0
    start: float | None = None
    end: float | None = None
    calibration_error_m: float | None = None
    rejected_points: list[int] = []
    position: list[float] | None = None
    footprint: list[Outline] | None = Field(None, description="Outlines in metres of the pitch that it sees.")
    gaps: list[Stretch] = []
    boxes: int | None = None

    def is_filming(self, time: float) -> bool:
        began, ended = self.start is None or self.start <= time + 0.5, self.end is not None and self.end < time - 0.5
        return began and not ended and not any(gap.start <= time < gap.end for gap in self.gaps)


class MatchDetail(MatchSummary):
    start: float = Field(description="Of the tracks; for a broadcast alone, of its index.")
    end: float
    rate: float
    pitch: Pitch
    lines: list[Outline] = Field(description="The pitch's markings in metres.")
    periods: list[Period]
    cameras: dict[str, CameraHealth]
    broadcast: Stretch | None
    warnings: list[str]
    revision: str = Field(description="Changes with a rerun or a correction.")
    names: dict[int, str] = Field(description="By id, from corrections.")


class Person(BaseModel):
    id: int
    role: Role
    team: TeamKey | None


class Position(Person):
    number: int | None
    x: float
    y: float
    speed: float | None
    observed: bool


class NamedPosition(Position):
    name: str | None


class Frame(BaseModel):
    time: float
    frame: int
    period: int | None
    coverage: float | None = Field(description="The share of the pitch that working cameras see.")
    tracks: list[NamedPosition]


class TrackRow(Position):
    time: float
    frame: int
    period: int | None


class BoxRow(Person):
    camera: str
    frame: int
    time: float
    left: float
    top: float
    width: float
    height: float
    score: float


class SoundRow(BaseModel):
    time: float
    label: str
    level: float = Field(description="Of the crowd, from 0 to 1.")


class ShotRow(Stretch):
    shot_class: str
    slow_motion: bool
    replay: bool
    score: float


class Event(Stretch):
    kind: str
    score: float | None
    team: TeamKey | None
    id: int | None
    receiver: int | None = Field(description="Whoever had the ball next, after a pass or a shot.")
    completed: bool | None = Field(description="Whether a pass reached a team-mate.")
    x: float | None
    y: float | None
    end_x: float | None
    end_y: float | None


class FoundEvent(Event):
    match: str


class EventPage(BaseModel):
    events: list[FoundEvent]
    next: str | None = Field(description="Give this as `after` until it is null. A page before the last may be short.")


class Figures(BaseModel):
    seconds: float = Field(description="Time tracked.")
    observed: float | None = Field(description="The share of that time in which they were seen, not bridged.")
    distance_m: float
    top_speed: float | None = Field(description="Metres a second, over one second.")
    sprints: int
    walking_m: float
    jogging_m: float
    running_m: float
    high_speed_m: float
    sprinting_m: float
    x: float | None = Field(description="The mean position, as if they always attacked to the right.")
    y: float | None
    passes: int | None = Field(description="Counts of events are null until the run has finished, or with no ball.")
    passes_completed: int | None
    shots: int | None
    goals: int | None
    offside_candidates: int | None


class PersonFigures(Figures, Person):
    name: str | None
    number: int | None
    coverage: float = Field(description="The share of all play in the range in which they were seen.")


class TeamFigures(Figures):
    name: str | None
    attacks: Literal["left", "right"] | None = Field(description="Null over a change of ends.")
    ids: int
    width_m: float | None
    depth_m: float | None
    line_m: float | None = Field(description="From the team's goal line to its rearmost outfield player.")
    possession: float | None = Field(description="Its share of the time in which either team had the ball.")
    possession_s: float | None


class Sheet(Stretch):
    people: list[PersonFigures]
    teams: dict[TeamKey, TeamFigures]


class PeriodSheet(Sheet):
    period: int


class Stats(Sheet):
    periods: list[PeriodSheet]


class Spell(Stretch):
    period: int
    team: TeamKey


class Switch(BaseModel):
    visible: bool | None = Field(None, description="Null until an operator has said; a page then keeps its state.")
    time: float | None = Field(None, description="The match time that pages were told to play from.")
    changed: float | None = Field(None, description="Seconds since 1970.")


class Footage(BaseModel):
    camera: str | None = Field(description="Null for the programme.")
    sound: bool = False
    problem: str | None = Field(None, description="Why it cannot be shown.")


class Session(BaseModel):
    may_change: bool
    read_token: str | None = Field(description="For overlay URLs; null on a server without tokens.")


class Health(BaseModel):
    status: Literal["ok"] = "ok"
