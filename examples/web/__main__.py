"""Serves Planetaire and Rakieta to browsers."""

import argparse
import sqlite3
from contextlib import closing

import uvicorn

from .server import create_app
from .store import Store


def main() -> None:
    parser = argparse.ArgumentParser(
        prog="python -m examples.web",
        description=__doc__,
        formatter_class=argparse.ArgumentDefaultsHelpFormatter,
    )
    parser.add_argument("--host", default="127.0.0.1", help="0.0.0.0 lets other devices in")
    parser.add_argument("--port", type=int, default=8000, help="0 takes any free one")
    parser.add_argument("--db", default="tables.sqlite3", help="the file that keeps the games")
    parser.add_argument("--bot-pause", type=float, default=0.7, help="seconds before a bot moves")
    options = parser.parse_args()
    if not 0 <= options.port <= 65535:
        parser.error(f"a port is from 0 to 65535, not {options.port}")
    if not 0 <= options.bot_pause <= 60:
        parser.error(f"a bot's pause is from 0 to 60 seconds, not {options.bot_pause}")
    try:
        store = Store(options.db)
    except sqlite3.Error as error:
        parser.error(f"cannot keep games in {options.db}: {error}")
    with closing(store):
        app = create_app(store, options.bot_pause)
        # A browser sends nothing over its socket but a token.
        uvicorn.run(app, host=options.host, port=options.port, ws_max_size=1024)


if __name__ == "__main__":
    main()
