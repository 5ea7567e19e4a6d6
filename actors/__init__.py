"""Thin Ray actors around the stages in core."""
