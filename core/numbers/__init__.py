"""Shirt numbers: read on a few crops of each frame, and voted over each track."""

from .voting import NUMBERS, READING, UNREAD, agreement, decide, evidence

__all__ = ["NUMBERS", "READING", "UNREAD", "agreement", "decide", "evidence"]
