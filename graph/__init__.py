"""Turns a match into a running dataflow."""

from .run import run_match

__all__ = ["run_match"]
