"""Placing a fixed camera from the pitch's lines, and following it when it moves."""
