"""Tables in motion: wakes whoever is watching after each move, and plays the bots' seats."""

import asyncio
from collections.abc import AsyncIterator, Iterable
from random import Random
from weakref import WeakValueDictionary

import boardrules as br
from boardrules import bots

from .store import Store
from .table import Table


class LiveTables:
    def __init__(self, store: Store, bot_pause: float) -> None:
        self.store = store
        self._bot_pause = bot_pause
        self._next_move: WeakValueDictionary[str, asyncio.Event] = WeakValueDictionary()
        self._bot_tasks: dict[str, asyncio.Task[None]] = {}

    def open(self, table_id: str) -> Table:
        """The table as it stands. Looking at it also sets its bots going after a restart."""
        table = self.store.table(table_id)
        if _waiting_bots(table) and table_id not in self._bot_tasks:
            self._bot_tasks[table_id] = asyncio.create_task(self._play_bots(table_id))
        return table

    def play(self, table_id: str, moves: Iterable[tuple[int, str]]) -> Table:
        self.store.play(table_id, moves)
        if moved := self._next_move.pop(table_id, None):
            moved.set()
        return self.open(table_id)

    async def watch(self, table_id: str) -> AsyncIterator[Table]:
        """The table now and after each move. A slow reader skips to the latest."""
        while True:
            moved = self._next_move.setdefault(table_id, asyncio.Event())
            yield self.open(table_id)
            await moved.wait()

    async def _play_bots(self, table_id: str) -> None:
        try:
            while _waiting_bots(self.store.table(table_id)):
                await asyncio.sleep(self._bot_pause)
                table = self.store.table(table_id)
                moves = [(seat, _bot_move(table, seat)) for seat in _waiting_bots(table)]
                self.play(table_id, moves)
        finally:
            del self._bot_tasks[table_id]


def _waiting_bots(table: Table) -> list[int]:
    return [seat for seat in br.to_move(table.state) if table.players[seat].bot]


def _bot_move(table: Table, seat: int) -> str:
    bot = bots.get(table.game, "greedy")
    # A table's id is never sent, so no one can foresee this, and a restart does not change it.
    rng = Random(f"{table.id} {seat} {table.version(seat)}")
    return str(bot(br.observe(table.state, seat), br.legal_moves(table.state, seat), rng))
