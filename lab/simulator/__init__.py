"""Matches with known truth."""

from .play import Play
from .rig import SimulatedCamera, rig
from .writing import simulate

__all__ = ["Play", "SimulatedCamera", "rig", "simulate"]
