"""Moves as indexes and views as numbers."""

ENCODER = None
