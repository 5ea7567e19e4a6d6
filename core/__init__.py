"""Everything that works without Ray."""

from .offline import keep_libraries_offline

keep_libraries_offline()
