"""What commands say of a result's corrections."""

import sys
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from ..core.store import Result


def warn_of_unfit(result: "Result") -> None:
    for outcome in result.corrections:
        if outcome.state == "unfit":
            print(f"Warning: a correction no longer fits, and is left out. {outcome.text}", file=sys.stderr)
