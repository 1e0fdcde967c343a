"""Keeps each table in SQLite as its first state and its moves, and each link as a hash."""

import hashlib
import json
import secrets
import sqlite3
from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import Literal, TypeAlias, get_type_hints

import cattrs
from attrs import astuple, evolve, frozen

import boardrules as br

from .errors import Refusal
from .table import Player, Table

TABLES_IN_MEMORY = 200

SCHEMA = """
PRAGMA journal_mode = WAL;
CREATE TABLE IF NOT EXISTS tables (id TEXT PRIMARY KEY, game TEXT, players TEXT, start TEXT);
CREATE TABLE IF NOT EXISTS links (token_hash BLOB PRIMARY KEY, table_id TEXT, seat INTEGER);
CREATE TABLE IF NOT EXISTS moves (
    table_id TEXT, number INTEGER, seat INTEGER, move TEXT, PRIMARY KEY (table_id, number)
);
CREATE TABLE IF NOT EXISTS extras (table_id TEXT PRIMARY KEY, fields TEXT);
"""
EXTRAS = ("revision", "match", "covered", "amendments", "people_judge")
"""The fields of a table that its moves do not give back."""

Role: TypeAlias = int | Literal["invite", "owner"] | None
"""A seat, the right to join or to remove the table, or with `None` only the right to watch."""


@frozen
class Link:
    """What a token opens."""

    table_id: str
    role: Role

    @property
    def seat(self) -> int | None:
        return self.role if isinstance(self.role, int) else None


class Store:
    """Used from the event loop alone. No method awaits, so requests cannot interleave in one."""

    def __init__(self, path: str | Path) -> None:
        self._db = sqlite3.connect(path)
        self._db.executescript(SCHEMA)
        self._recent: dict[str, Table] = {}

    def close(self) -> None:
        self._db.close()

    def create(self, table: Table, *roles: Role) -> dict[Role, str]:
        """Save a new table, with a token for each person, for spectators and for each role."""
        people = [seat for seat, each in enumerate(table.players) if each.name and not each.bot]
        tokens = {role: secrets.token_urlsafe(24) for role in (*people, None, *roles)}
        with self._db:
            self._db.execute(
                "INSERT INTO tables VALUES (?, ?, ?, ?)",
                (table.id, table.game.name, _players(table), br.to_json(table.state)),
            )
            self._add_links(table, tokens)
        return tokens

    def link(self, token: str) -> Link | None:
        query = "SELECT table_id, seat FROM links WHERE token_hash = ?"
        row = self._db.execute(query, (_hashed(token),)).fetchone()
        return Link(*row) if row else None

    def table(self, table_id: str) -> Table:
        table = self._recent.pop(table_id, None)
        return self.remember(table or self._replay(table_id))

    def play(self, table_id: str, moves: Iterable[tuple[int, str]]) -> Table:
        return self.save(self.table(table_id).after(moves))

    def save(self, table: Table, tokens: Mapping[Role, str] = {}) -> Table:
        """Write all that has changed, or nothing. It is on disk before anyone hears of it."""
        before, run = self.table(table.id), self._db.execute
        extras = cattrs.unstructure({name: getattr(table, name) for name in EXTRAS})
        with self._db:
            if table.match != before.match:
                run("DELETE FROM moves WHERE table_id = ?", (table.id,))
                run("UPDATE tables SET start = ? WHERE id = ?", (br.to_json(table.state), table.id))
            if table.players != before.players:
                run("UPDATE tables SET players = ? WHERE id = ?", (_players(table), table.id))
            for number in range(len(before.moves), len(table.moves)):
                seat, move = table.moves[number]
                run("INSERT INTO moves VALUES (?, ?, ?, ?)", (table.id, number, seat, str(move)))
            run("REPLACE INTO extras VALUES (?, ?)", (table.id, json.dumps(extras, default=sorted)))
            self._add_links(table, tokens)
        return self.remember(table)

    def remember(self, table: Table) -> Table:
        """Keep `table` in memory, which is enough for a change to its unsaved fields."""
        self._recent[table.id] = table
        if len(self._recent) > TABLES_IN_MEMORY:
            del self._recent[next(iter(self._recent))]
        return table

    def remove(self, table_id: str) -> None:
        with self._db:
            self._db.execute("DELETE FROM tables WHERE id = ?", (table_id,))
            for rows in ("links", "moves", "extras"):
                self._db.execute(f"DELETE FROM {rows} WHERE table_id = ?", (table_id,))
        self._recent.pop(table_id, None)

    def _add_links(self, table: Table, tokens: Mapping[Role, str]) -> None:
        rows = [(_hashed(token), table.id, role) for role, token in tokens.items()]
        self._db.executemany("INSERT INTO links VALUES (?, ?, ?)", rows)

    def _replay(self, table_id: str) -> Table:
        query = """SELECT game, players, start, fields FROM tables
            LEFT JOIN extras ON table_id = id WHERE id = ?"""
        if not (row := self._db.execute(query, (table_id,)).fetchone()):
            raise Refusal("unknown_link")
        game, players, start, extras = row
        state = br.from_json(start, br.get_game(game).state_type)
        table = Table(table_id, tuple(Player(*each) for each in json.loads(players)), state)
        query = "SELECT seat, move FROM moves WHERE table_id = ? ORDER BY number"
        table = table.after(self._db.execute(query, (table_id,)))
        saved = {
            name: cattrs.structure(value, get_type_hints(Table)[name])
            for name, value in json.loads(extras or "{}").items()
        }
        return evolve(table, latest=(), **saved)


def _players(table: Table) -> str:
    return json.dumps([astuple(player) for player in table.players])


def _hashed(token: str) -> bytes:
    return hashlib.sha256(token.encode()).digest()
