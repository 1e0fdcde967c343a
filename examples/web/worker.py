"""The API in a browser's Web Worker, in place of server.py. `no_server/worker.js` calls it."""

import asyncio
import json
import logging
from collections.abc import Callable

import boardrules as br
from .api import Api
from .live import LiveTables
from .snapshot import as_json
from .store import Store

BOT_PAUSE = 0.7


class Worker:
    def __init__(self, path: str) -> None:
        self._tables = LiveTables(Store(path), BOT_PAUSE)
        self._following: asyncio.Task[None] | None = None

    def request(self, token: str, locale: str, route: str, body: str) -> str:
        """The reply to a request, as JSON with its `status` and `data`."""
        api = Api(self._tables, token, locale)
        try:
            status, data = 200, getattr(api, route)(**json.loads(body))
        except Exception as error:
            status, data = api.refused(error)
            if status >= 500:
                logging.exception("The request for %s failed.", route)
        return as_json({"status": status, "data": data})

    def follow(self, token: str, locale: str, send: Callable[[str], object]) -> None:
        """Send each snapshot of one table, and no more of the last one."""
        if self._following:
            self._following.cancel()
        self._following = asyncio.create_task(_push(Api(self._tables, token, locale), send))


async def _push(api: Api, send: Callable[[str], object]) -> None:
    try:
        async for snapshot in api.follow():
            send(as_json({"status": 200, "data": snapshot}))
    except br.BoardRulesError as refusal:
        status, data = api.refused(refusal)
        send(as_json({"status": status, "data": data}))
