"""What users say about who is who, kept beside a result."""

from .edits import Edit, Join, Name, Outcome, Swap, Team

__all__ = ["Edit", "Join", "Name", "Outcome", "Swap", "Team"]
