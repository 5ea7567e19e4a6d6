"""Turns a match into a running dataflow."""

from .run import index_broadcast, run_match

__all__ = ["index_broadcast", "run_match"]
