"""Parameters that several routes share."""

from typing import Annotated

from pydantic import Field

from ...core.match.spec import LONGEST_MATCH
from ..limits import PAGE_ROWS

MATCH = "/api/matches/{match_id}"

Seconds = Annotated[float, Field(ge=0, le=2 * LONGEST_MATCH, allow_inf_nan=False, description="On the match clock.")]
PersonId = Annotated[int, Field(ge=0, lt=2**31, description="Only this person.")]
Colour = Annotated[str, Field(pattern="^#?[0-9a-fA-F]{6}$", description="As RRGGBB.")]
Share = Annotated[float, Field(ge=0, le=1)]
PageSize = Annotated[int, Field(ge=1, le=PAGE_ROWS)]
Text = Annotated[str, Field(max_length=1000)]
