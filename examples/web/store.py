"""Keeps each table in SQLite as its first state and its moves, and each link as a hash."""

import hashlib
import json
import secrets
import sqlite3
from collections.abc import Iterable
from pathlib import Path

from attrs import astuple, frozen

import boardrules as br

from .table import Player, Table

TABLES_IN_MEMORY = 200

SCHEMA = """
PRAGMA journal_mode = WAL;
CREATE TABLE IF NOT EXISTS tables (id TEXT PRIMARY KEY, game TEXT, players TEXT, start TEXT);
CREATE TABLE IF NOT EXISTS links (token_hash BLOB PRIMARY KEY, table_id TEXT, seat INTEGER);
CREATE TABLE IF NOT EXISTS moves (
    table_id TEXT, number INTEGER, seat INTEGER, move TEXT, PRIMARY KEY (table_id, number)
);
"""


@frozen
class Link:
    """What a token opens: a seat at a table, or with `None` a spectator's place."""

    table_id: str
    seat: int | None


class Store:
    """Used from the event loop alone. No method awaits, so requests cannot interleave in one."""

    def __init__(self, path: str | Path) -> None:
        self._db = sqlite3.connect(path)
        self._db.executescript(SCHEMA)
        self._recent: dict[str, Table] = {}

    def close(self) -> None:
        self._db.close()

    def create(self, table: Table) -> dict[int | None, str]:
        """Save a new table, and make a token for each person's seat and one for spectators."""
        people = [seat for seat, player in enumerate(table.players) if not player.bot]
        tokens = {seat: secrets.token_urlsafe(24) for seat in (*people, None)}
        players = json.dumps([astuple(player) for player in table.players])
        with self._db:
            self._db.execute(
                "INSERT INTO tables VALUES (?, ?, ?, ?)",
                (table.id, table.game.name, players, br.to_json(table.state)),
            )
            self._db.executemany(
                "INSERT INTO links VALUES (?, ?, ?)",
                [(_hashed(token), table.id, seat) for seat, token in tokens.items()],
            )
        return tokens

    def link(self, token: str) -> Link | None:
        query = "SELECT table_id, seat FROM links WHERE token_hash = ?"
        row = self._db.execute(query, (_hashed(token),)).fetchone()
        return Link(*row) if row else None

    def table(self, table_id: str) -> Table:
        table = self._recent.pop(table_id, None)
        return self._remember(table or self._replay(table_id))

    def play(self, table_id: str, moves: Iterable[tuple[int, str]]) -> Table:
        """Play all of `moves` or none. They are on disk before anyone hears of them."""
        before = self.table(table_id)
        after = before.after(moves)
        first = len(before.moves)
        rows = [
            (table_id, number, seat, str(move))
            for number, (seat, move) in enumerate(after.moves[first:], first)
        ]
        with self._db:
            self._db.executemany("INSERT INTO moves VALUES (?, ?, ?, ?)", rows)
        return self._remember(after)

    def _replay(self, table_id: str) -> Table:
        query = "SELECT game, players, start FROM tables WHERE id = ?"
        game, players, start = self._db.execute(query, (table_id,)).fetchone()
        state = br.from_json(start, br.get_game(game).state_type)
        table = Table(table_id, tuple(Player(*each) for each in json.loads(players)), state)
        query = "SELECT seat, move FROM moves WHERE table_id = ? ORDER BY number"
        return table.after(self._db.execute(query, (table_id,)))

    def _remember(self, table: Table) -> Table:
        self._recent[table.id] = table
        if len(self._recent) > TABLES_IN_MEMORY:
            del self._recent[next(iter(self._recent))]
        return table


def _hashed(token: str) -> bytes:
    return hashlib.sha256(token.encode()).digest()
