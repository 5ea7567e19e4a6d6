"""Results in the formats that other tools read."""

from .edl import edl
from .sportscode import sportscode
from .vtt import vtt

WRITERS = {"edl": edl, "sportscode": sportscode, "vtt": vtt}
