"""Both games in a browser, on FastAPI and SQLite. Start it with `python -m examples.web`."""
