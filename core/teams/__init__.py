"""Telling the teams apart by their kit."""
