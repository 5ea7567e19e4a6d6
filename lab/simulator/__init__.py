"""Matches with known truth."""

from .play import Play
from .recorded import RecordedPlay
from .rig import SimulatedCamera, rig
from .writing import simulate

__all__ = ["Play", "RecordedPlay", "SimulatedCamera", "rig", "simulate"]
