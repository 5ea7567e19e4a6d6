"""Results in the formats that other tools read."""

from .exporting import Choice, export

__all__ = ["Choice", "export"]
