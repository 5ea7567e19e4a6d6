"""Matches with known truth."""
