"""Shots, slow motion and replays in a broadcast."""
