"""What the URL of an overlay may say, as a picture or as a page."""

from typing import Literal

from pydantic import BaseModel, Field

from ...core.drawing.dots import Labels
from ...core.drawing.plan_view import OPACITY, TRAIL_SECONDS
from ...core.match.spec import MOST_PERIODS, TeamKey
from .. import limits
from .parameters import Colour, PersonId, Seconds, Share

Corner = Literal["top-left", "top", "top-right", "left", "centre", "right", "bottom-left", "bottom", "bottom-right"]


class ViewOptions(BaseModel):
    team: TeamKey | None = None
    id: PersonId | None = None
    colour_a: Colour | None = None
    colour_b: Colour | None = None
    labels: Labels = "number"
    opacity: Share = Field(OPACITY, description="Of the grass.")


class PictureOptions(ViewOptions):
    time: Seconds | None = Field(None, description="The moment shown; by default `end`, or the latest.")
    start: Seconds | None = Field(None, description="Where trails or the heat map begin.")
    end: Seconds | None = None
    trail: float = Field(TRAIL_SECONDS, gt=0, le=limits.TRAIL_SECONDS, description="Seconds, if `start` is left out.")
    width: int = Field(960, ge=limits.NARROWEST, le=limits.WIDEST, description="In pixels.")
    bare: bool = Field(False, description="A heat map without its pitch.")
    facing: int | None = Field(
        None, ge=1, le=MOST_PERIODS, description="Teams attack as in this period; by default the last."
    )


class PageOptions(ViewOptions):
    time: Seconds | None = Field(None, description="Stand still at this moment.")
    start: Seconds | None = Field(None, description="Play from here. A running match is otherwise followed live.")
    end: Seconds | None = None
    loop: bool = False
    delay: float = Field(0, ge=0, le=limits.DELAY_SECONDS, description="Seconds behind the cameras.")
    trail: float = Field(TRAIL_SECONDS, gt=0, le=limits.MOVING_TRAIL_SECONDS)
    size: float = Field(32, ge=5, le=100, description="Per cent of the page's width, as far as its height allows.")
    corner: Corner = "bottom-right"
    margin: float = Field(3.5, ge=0, le=40, description="Per cent of the page kept clear at each edge.")
    names: bool = Field(True, description="Show the teams' names above the pitch.")
    hidden: bool = Field(False, description="Stay hidden until an operator shows it.")
    hide_replays: bool = Field(False, description="Hide while the live programme shows a replay.")
    stale: float = Field(1.5, gt=0, le=3600, description="Hide after this many seconds without tracks.")
    coverage: Share = Field(0.75, description="Hide while the cameras see less of the pitch than this.")
