"""The pitch, and where each camera sees it."""
