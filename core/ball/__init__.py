"""The ball: one track, out of everything that looked like one."""
