"""Keeps each game in SQLite as its first state and its plays, and each link as a hash.

A variant's latest state is kept too, since its plays lead there only while its hooks stay the same.
"""

import hashlib
import json
import secrets
import sqlite3
from collections.abc import Mapping
from pathlib import Path
from typing import Literal, TypeAlias, get_type_hints

import cattrs
from attrs import evolve, frozen

import boardrules as br
from .errors import Refusal
from .table import Play, State, Table

TABLES_IN_MEMORY = 200

LAYOUT = 1
"""The file's `user_version`."""

SCHEMA = """
CREATE TABLE IF NOT EXISTS links (token_hash BLOB PRIMARY KEY, table_id TEXT, seat INTEGER);
CREATE INDEX links_by_table ON links (table_id);
CREATE TABLE games (
    table_id TEXT, match INTEGER, game TEXT, start TEXT, latest TEXT, fields TEXT,
    PRIMARY KEY (table_id, match)
);
CREATE TABLE plays (
    table_id TEXT, match INTEGER, number INTEGER, seat INTEGER, move TEXT, by_stand_in INTEGER,
    PRIMARY KEY (table_id, match, number)
);
"""

# Releases 0.1.0 and 0.2.0 kept one game a table. They did not note which links had been used, so
# every seat counts as opened.
MIGRATION = """
CREATE TABLE IF NOT EXISTS extras (table_id TEXT PRIMARY KEY, fields TEXT);
INSERT INTO games SELECT
    id, coalesce(json_extract(fields, '$.match'), 0), game, start, NULL,
    json_patch(coalesce(fields, '{}'), json_object(
        'players', json((
            SELECT json_group_array(
                json_object('name', json_extract(value, '$[0]'), 'bot', json_extract(value, '$[1]'))
            ) FROM json_each(players)
        )),
        'away', json(iif(game = 'planetaire', json_extract(fields, '$.covered'), NULL)),
        'covered', NULL,
        'people_judge', NULL
    ))
    FROM tables LEFT JOIN extras ON table_id = id;
INSERT INTO plays SELECT table_id, match, number, seat, move, 0
    FROM moves JOIN games USING (table_id);
DROP TABLE tables;
DROP TABLE moves;
DROP TABLE extras;
"""

SAVED_FIELDS = [
    "players",
    "revision",
    "match",
    "earlier",
    "unopened",
    "claims",
    "away",
    "drafts",
    "late",
    "amendments",
]

Role: TypeAlias = int | Literal["invite", "owner", "claim", "moved"] | None
"""A seat; the right to join; the host's rights; a wait for a seat; a seat that has gone to another
link; or with `None` only the right to watch."""


@frozen
class Link:
    """What a token opens."""

    hash: str
    table_id: str
    role: Role

    @property
    def seat(self) -> int | None:
        return self.role if isinstance(self.role, int) else None


def hashed(token: str) -> str:
    return hashlib.sha256(token.encode()).hexdigest()


def _leads_to(table: Table, plays: list[Play], state: State) -> bool:
    try:
        return table.after(plays).state == state
    except br.IllegalMove:
        return False


class Store:
    """Used from the event loop alone. No method awaits, so requests cannot interleave in one."""

    def __init__(self, path: str | Path) -> None:
        self._db = sqlite3.connect(path)
        self._recent: dict[str, Table] = {}
        try:
            self._lay_out()
        except sqlite3.Error:
            self._db.close()
            raise

    def _lay_out(self) -> None:
        (layout,) = self._db.execute("PRAGMA user_version").fetchone()
        if layout > LAYOUT:
            raise sqlite3.DatabaseError("a later release of boardrules wrote it")
        self._db.execute("PRAGMA journal_mode = WAL")
        if layout < LAYOUT:
            is_old = self._db.execute("PRAGMA table_info(tables)").fetchall()
            steps = SCHEMA + MIGRATION if is_old else SCHEMA
            self._db.executescript(f"BEGIN; {steps} PRAGMA user_version = {LAYOUT}; COMMIT;")

    def close(self) -> None:
        self._db.close()

    def create(self, table: Table, *roles: Role) -> dict[Role, str]:
        """Save a new table, with a token for each person, for spectators and for each role."""
        tokens = {role: secrets.token_urlsafe(24) for role in (*table.people, None, *roles)}
        with self._db:
            self._write(table, before=None)
            self._grant(table, {hashed(token): role for role, token in tokens.items()})
        return tokens

    def link(self, token: str) -> Link | None:
        query = "SELECT table_id, seat FROM links WHERE token_hash = ?"
        row = self._db.execute(query, (bytes.fromhex(hashed(token)),)).fetchone()
        return Link(hashed(token), *row) if row else None

    def table(self, table_id: str) -> Table:
        """The table with its latest game."""
        if not (table := self._recent.pop(table_id, None)):
            query = "SELECT max(match) FROM games WHERE table_id = ?"
            table = self.replayed(table_id, *self._db.execute(query, (table_id,)).fetchone())
        return self.remember(table)

    def replayed(self, table_id: str, match: int) -> Table:
        """The table with one of its games, as that stands or as it ended."""
        run, key = self._db.execute, (table_id, match)
        query = "SELECT game, start, latest, fields FROM games WHERE table_id = ? AND match = ?"
        if not (row := run(query, key).fetchone()):
            raise Refusal("unknown_link")
        name, start, latest, fields = row
        types, state_type = get_type_hints(Table), br.get_game(name).state_type
        saved = {name: cattrs.structure(v, types[name]) for name, v in json.loads(fields).items()}
        table = Table(table_id, saved["players"], br.from_json(start, state_type))
        query = """SELECT seat, move, by_stand_in FROM plays
            WHERE table_id = ? AND match = ? ORDER BY number"""
        plays = [Play(seat, move, bool(by_stand_in)) for seat, move, by_stand_in in run(query, key)]
        if latest and not _leads_to(table, plays, state := br.from_json(latest, state_type)):
            # The variant's hooks have changed. The game goes on from where it stood, with no log.
            table = Table(table_id, start=state, **saved).revised()
            with self._db:
                run("DELETE FROM plays WHERE table_id = ? AND match = ?", key)
                self._write(table, before=None)
            return table
        table = evolve(table, away=frozenset(getattr(table.public, "absent", ()))).after(plays)
        return evolve(table, latest=(), **saved)

    def save(self, table: Table, roles: Mapping[str, Role] = {}) -> Table:
        """Write all that has changed, or nothing. It is on disk before anyone hears of it.

        `roles` gives links, by their hashes, a role. A seat's earlier link then stops working.
        """
        before = self.table(table.id)
        with self._db:
            self._write(table, before if before.match == table.match else None)
            self._grant(table, roles)
        return self.remember(table)

    def remember(self, table: Table) -> Table:
        """Keep `table` in memory, which is enough for a change to its unsaved fields."""
        self._recent[table.id] = table
        if len(self._recent) > TABLES_IN_MEMORY:
            del self._recent[next(iter(self._recent))]
        return table

    def remove(self, table_id: str) -> None:
        with self._db:
            for rows in ("links", "games", "plays"):
                self._db.execute(f"DELETE FROM {rows} WHERE table_id = ?", (table_id,))
        self._recent.pop(table_id, None)

    def _write(self, table: Table, before: Table | None) -> None:
        run, key = self._db.execute, (table.id, table.match)
        saved = cattrs.unstructure({name: getattr(table, name) for name in SAVED_FIELDS})
        fields = json.dumps(saved, default=sorted)
        latest = br.to_json(table.state) if table.game.variant.name else None
        if before:
            query = "UPDATE games SET latest = ?, fields = ? WHERE table_id = ? AND match = ?"
            run(query, (latest, fields, *key))
        else:
            row = (*key, table.game.name, br.to_json(table.start), latest, fields)
            run("REPLACE INTO games VALUES (?, ?, ?, ?, ?, ?)", row)
        # A draft is written in among the plays, so they may have done more than grow.
        kept = before.plays if before and table.plays[: len(before.plays)] == before.plays else ()
        for number in range(len(kept), len(table.plays)):
            run(
                "REPLACE INTO plays VALUES (?, ?, ?, ?, ?, ?)", (*key, number, *table.plays[number])
            )

    def _grant(self, table: Table, roles: Mapping[str, Role]) -> None:
        run = self._db.execute
        for link_hash, role in roles.items():
            if isinstance(role, int):
                query = "UPDATE links SET seat = 'moved' WHERE table_id = ? AND seat = ?"
                run(query, (table.id, role))
            run("REPLACE INTO links VALUES (?, ?, ?)", (bytes.fromhex(link_hash), table.id, role))
