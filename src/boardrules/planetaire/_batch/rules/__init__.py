"""The rulebook again, a file for each of the pure rules' files. It changes a game in place."""
