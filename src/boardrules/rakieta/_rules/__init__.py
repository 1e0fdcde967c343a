"""The rulebook, with a file for each step of play."""
