"""Finding the periods of a match from its play."""

from .finding import with_periods

__all__ = ["with_periods"]
