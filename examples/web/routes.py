"""The API. A token comes in a header or a socket's first message: URLs end up in logs."""

import asyncio
import secrets
from contextlib import suppress
from typing import Annotated, Any

from attrs import asdict, fields_dict
from fastapi import APIRouter, Depends, HTTPException, WebSocket, WebSocketDisconnect
from fastapi.requests import HTTPConnection
from fastapi.security import HTTPAuthorizationCredentials, HTTPBearer

import boardrules as br
from boardrules import planetaire, rakieta

from .bodies import Amendments, Moves, NewTable
from .live import LiveTables
from .snapshot import snapshot
from .store import Link
from .table import Player, Table
from .verdict import draft_verdict

UNKNOWN_LINK = "This link opens no seat here. Check that all of it was copied."
UNKNOWN_LINK_CLOSE_CODE = 4401
SECONDS_TO_SEND_TOKEN = 10

# Every handler is `async`, so all run on one thread, and none awaits between a check and a move.
api = APIRouter(prefix="/api")


async def _tables(connection: HTTPConnection) -> LiveTables:
    tables: LiveTables = connection.app.state.tables
    return tables


Tables = Annotated[LiveTables, Depends(_tables)]
Bearer = Annotated[HTTPAuthorizationCredentials, Depends(HTTPBearer())]


async def _link(tables: Tables, bearer: Bearer) -> Link:
    if link := tables.store.link(bearer.credentials):
        return link
    raise HTTPException(401, UNKNOWN_LINK, {"WWW-Authenticate": "Bearer"})


CheckedLink = Annotated[Link, Depends(_link)]


@api.get("/games")
async def list_games() -> dict[str, Any]:
    games = map(br.get_game, ("planetaire", "rakieta"))
    return {
        game.name: {"player_counts": list(game.player_counts), "rules": asdict(game.rules_type())}
        for game in games
    }


@api.get("/cards")
async def list_cards() -> dict[str, Any]:
    suites = planetaire.SUITES.items()
    return {
        "cards": {card.id: asdict(card) for card in planetaire.CARDS},
        "suites": {planet.id: [moon.id for moon in moons] for planet, moons in suites},
    }


@api.post("/tables", status_code=201)
async def create_table(body: NewTable, tables: Tables) -> dict[str, Any]:
    game = br.get_game(body.game)
    if unknown := body.rules.keys() - fields_dict(game.rules_type):
        raise HTTPException(422, f"{game.name} has no rule called {min(unknown)[:40]!r}.")
    players = tuple(Player(player.name, player.bot) for player in body.players)
    if len({player.name for player in players}) < len(players):
        raise HTTPException(422, "Two players have the same name: change one.")
    state = game.new_game(len(players), seed=br.random_seed(), rules=game.rules_type(**body.rules))
    tokens = tables.store.create(Table(secrets.token_hex(16), players, state))
    return {"seats": [tokens.get(seat) for seat in range(len(players))], "spectator": tokens[None]}


@api.get("/table")
async def look(link: CheckedLink, tables: Tables) -> dict[str, Any]:
    return snapshot(tables.open(link.table_id), link.seat)


@api.post("/moves")
async def play(body: Moves, link: CheckedLink, tables: Tables) -> dict[str, Any]:
    if link.seat is None:
        raise HTTPException(403, "Spectators cannot play.")
    if body.version != tables.open(link.table_id).version(link.seat):
        raise HTTPException(409, "You have already moved, so that was not played again.")
    table = tables.play(link.table_id, [(link.seat, text) for text in body.moves])
    return snapshot(table, link.seat)


@api.post("/verdict")
async def preview_verdict(body: Amendments, link: CheckedLink, tables: Tables) -> dict[str, Any]:
    view = br.observe(tables.open(link.table_id).state, link.seat)
    if not isinstance(view, rakieta.View):
        raise HTTPException(422, "Only Rakieta has verdicts.")
    return draft_verdict(view, body.amendments)


@api.websocket("/live")
async def follow(socket: WebSocket, tables: Tables) -> None:
    await socket.accept()
    with suppress(TimeoutError, WebSocketDisconnect):
        hello = await asyncio.wait_for(socket.receive(), SECONDS_TO_SEND_TOKEN)
        if link := tables.store.link(hello.get("text") or ""):
            async with asyncio.TaskGroup() as tasks:
                sending = tasks.create_task(_send_changes(socket, tables, link))
                await socket.receive()  # Returns when the browser leaves.
                sending.cancel()
        elif hello["type"] != "websocket.disconnect":
            await socket.close(UNKNOWN_LINK_CLOSE_CODE, UNKNOWN_LINK)


async def _send_changes(socket: WebSocket, tables: LiveTables, link: Link) -> None:
    sent = None
    with suppress(WebSocketDisconnect):
        async for table in tables.watch(link.table_id):
            # Even a repeat would say that someone has just made a secret move.
            if (latest := snapshot(table, link.seat)) != sent:
                await socket.send_json(sent := latest)
