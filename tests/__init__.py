"""This file keeps another package called `tests`, such as the one that pgx ships, from winning."""
