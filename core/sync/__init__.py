"""Putting recordings and feeds on one clock."""
