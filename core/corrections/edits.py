"""The four corrections: as users ask for them, by id, and as they are stored, by time and place."""

from typing import Annotated, Literal, Self

from pydantic import BaseModel, ConfigDict, Field, StringConstraints, model_validator

from ..match.spec import LONGEST_MATCH, TeamKey

PersonId = Annotated[int, Field(ge=1, lt=2**31)]
Moment = Annotated[float, Field(ge=0, le=2 * LONGEST_MATCH)]
Shirt = Annotated[str, StringConstraints(pattern="^#[0-9a-f]{6}$")]
OneLine = Annotated[str, StringConstraints(strip_whitespace=True, max_length=80, pattern=r"^[^\x00-\x1f\x7f-\x9f]*$")]


class _Strict(BaseModel):
    model_config = ConfigDict(extra="forbid", frozen=True, allow_inf_nan=False)


class Name(_Strict):
    """What is left out stays as it is. An empty name, or a null number, takes it away."""

    kind: Literal["name"] = "name"
    id: PersonId
    time: Moment | None = Field(None, description="When the id is surely this person; by default its middle.")
    name: OneLine | None = None
    number: int | None = Field(None, ge=0, le=999)

    @model_validator(mode="after")
    def _says_something(self) -> Self:
        if self.name is None and not self.sets_number:
            raise ValueError("give a name or a number")
        return self

    @property
    def sets_number(self) -> bool:
        return "number" in self.model_fields_set


class Team(_Strict):
    """With no `role`, someone put in no team becomes a referee, and a referee put in one becomes a player."""

    kind: Literal["team"] = "team"
    id: PersonId
    time: Moment | None = None
    team: TeamKey | None
    role: Literal["player", "goalkeeper", "referee"] | None = None

    @model_validator(mode="after")
    def _referees_have_no_team(self) -> Self:
        if self.role == "referee" and self.team:
            raise ValueError("a referee has no team")
        return self


class _Pair(_Strict):
    id: PersonId
    other: PersonId

    @model_validator(mode="after")
    def _two(self) -> Self:
        if self.id == self.other:
            raise ValueError("id and other must differ")
        return self


class Join(_Pair):
    """`other` is the same person as `id`, and takes that id."""

    kind: Literal["join"] = "join"
    time: Moment | None = None


class Swap(_Pair):
    """From `time` on, each has the other's id."""

    kind: Literal["swap"] = "swap"
    time: Moment


Edit = Annotated[Name | Team | Join | Swap, Field(discriminator="kind")]


class Anchor(_Strict):
    """Where someone stood: in metres, or in pixels of a camera that is not placed on the pitch."""

    time: Moment
    x: float
    y: float
    camera: str | None = None
    # Where the nearest others stood, which tells this moment from another.
    around: tuple[tuple[float, float], ...] = ()


class Correction(_Strict):
    edit: Edit  # Its ids are those of the day it was made. Only the anchors say who is meant.
    anchors: list[Anchor]
    kits: tuple[Shirt, Shirt] | None = None  # Of teams a and b on that day. Another run may letter them the other way.

    @model_validator(mode="after")
    def _anchored(self) -> Self:
        if len(self.anchors) != 1 + isinstance(self.edit, _Pair):
            raise ValueError("each person needs one anchor")
        return self


class Outcome(BaseModel):
    """What became of a stored correction in the present tracks."""

    key: str = Field(description="Names it, for undoing.")
    edit: Edit | None = Field(description="With the ids of the day it was made. Null if its file is damaged.")
    state: Literal["applied", "needless", "unfit"] = Field(description="`needless` if the tracks are right without it.")
    ids: list[int] = Field([], description="Those that it concerns now.")
    text: str = Field(description="What it says and, unless it is applied, why not.")
