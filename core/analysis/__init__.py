"""Statistics and match events, from tracks."""
