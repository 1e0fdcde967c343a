"""Tables in motion: wakes whoever is watching after each change, and plays the bots' seats."""

import asyncio
import logging
import sqlite3
from collections.abc import AsyncIterator, Mapping
from contextlib import suppress
from importlib.util import find_spec
from random import Random
from weakref import WeakValueDictionary

from attrs import evolve

from boardrules import bots
from .errors import Refusal
from .store import Role, Store
from .table import Game, Play, Table

SECONDS_BEFORE_SAVING_AGAIN = 1


class LiveTables:
    def __init__(self, store: Store, bot_pause: float) -> None:
        self.store = store
        self._bot_pause = bot_pause
        self._next_change: WeakValueDictionary[str, asyncio.Event] = WeakValueDictionary()
        self._bot_tasks: dict[str, asyncio.Task[None]] = {}

    def open(self, table_id: str) -> Table:
        """The table as it stands. Looking at it also sets its bots going after a restart."""
        table = self.store.table(table_id)
        if table_id not in self._bot_tasks and table.waiting_bots:
            self._bot_tasks[table_id] = asyncio.create_task(self._play_bots(table_id))
        return table

    def save(self, table: Table, roles: Mapping[str, Role] = {}) -> Table:
        self.store.save(table, roles)
        self._wake(table.id)
        return self.open(table.id)

    def remove(self, table_id: str) -> None:
        self.store.remove(table_id)
        self._wake(table_id)

    async def watch(self, table_id: str) -> AsyncIterator[Table]:
        """The table now and after each change. A slow reader skips to the latest."""
        self.open(table_id)
        while True:
            changed = self._next_change.setdefault(table_id, asyncio.Event())
            yield self.store.table(table_id)
            await changed.wait()

    def _wake(self, table_id: str) -> None:
        if changed := self._next_change.pop(table_id, None):
            changed.set()

    async def _play_bots(self, table_id: str) -> None:
        try:
            with suppress(Refusal):  # The table has been removed.
                while self.store.table(table_id).waiting_bots:
                    await asyncio.sleep(self._bot_pause)
                    await self._move_bots(self.store.table(table_id))
        finally:
            del self._bot_tasks[table_id]

    async def _move_bots(self, before: Table) -> None:
        plays = [await _bot_play(before, seat) for seat in before.waiting_bots]
        table = self.store.table(before.id)
        if (table.state, table.waiting_bots) != (before.state, before.waiting_bots):
            return  # Something happened while the expert was thinking.
        try:
            self.save(table.after(plays))
        except sqlite3.OperationalError as error:
            logging.warning("A bot's move could not be saved, and will be tried again: %s", error)
            self.store.remember(evolve(table, stalled=True))
            self._wake(table.id)
            await asyncio.sleep(SECONDS_BEFORE_SAVING_AGAIN)


async def _bot_play(table: Table, seat: int) -> Play:
    player = table.players[seat]
    # A table may outlive the extra that its expert needs.
    is_expert = player.expert and has_expert(table.game)

    def think() -> object:
        bot = bots.get(table.game, "expert" if is_expert else "greedy")
        # A table's id is never sent, so no one can foresee this, and a restart does not change it.
        rng = Random(f"{table.id} {seat} {table.versions[seat]}")
        return bot(table.view(seat), table.game.legal_moves(table.state, seat), rng)

    # The expert's first move compiles the kernel, and other tables must not wait for that.
    move = await asyncio.to_thread(think) if is_expert else think()
    return Play(seat, str(move), by_stand_in=not player.bot)


def has_expert(game: Game) -> bool:
    """Whether the game has that bot, and the library's `batch` extra is installed for it."""
    return "expert" in bots.names(game) and find_spec("numba") is not None
