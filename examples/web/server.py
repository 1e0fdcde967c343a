"""The API over HTTP. A token comes in a header or a socket's first message: URLs end up in logs."""

import asyncio
from contextlib import suppress
from typing import Annotated, Literal

from fastapi import APIRouter, Depends, Request, Response, WebSocket, WebSocketDisconnect

from . import bodies
from .api import Api
from .errors import Refusal
from .snapshot import as_json

UNKNOWN_LINK_CLOSE_CODE = 4401
SECONDS_TO_SEND_TOKEN = 10

Locale = Literal["en", "pl"]

# Every handler is `async`, so all run on one thread, and none awaits between a check and a move.
router = APIRouter(prefix="/api")


def reply(body: object, status: int = 200) -> Response:
    headers = {"WWW-Authenticate": "Bearer"} if status == 401 else None
    return Response(as_json(body), status, headers, media_type="application/json")


async def _anyone(request: Request, locale: Locale = "en") -> Api:
    token = request.headers.get("Authorization", "").partition(" ")[2]
    api = Api(request.app.state.tables, token, locale)
    request.state.say = api.say  # For a refusal, which needs the language and the names.
    return api


Anyone = Annotated[Api, Depends(_anyone)]


async def _holder(api: Anyone) -> Api:
    _ = api.link  # An unknown link is refused before the body is looked at.
    return api


Holder = Annotated[Api, Depends(_holder)]


@router.get("/games")
async def games(api: Anyone) -> Response:
    return reply(api.games())


@router.get("/cards")
async def cards(api: Anyone) -> Response:
    return reply(api.cards())


@router.post("/tables")
async def tables(api: Anyone, body: bodies.NewTable) -> Response:
    return reply(api.tables(**body.model_dump()), 201)


@router.post("/remove")
async def remove(api: Holder) -> None:
    api.remove()


@router.get("/table")
async def table(api: Holder) -> Response:
    return reply(api.table())


@router.post("/moves")
async def moves(api: Holder, body: bodies.Moves) -> Response:
    return reply(api.moves(body.version, body.moves))


@router.post("/away")
async def away(api: Holder, body: bodies.Away) -> Response:
    return reply(api.away(body.seat))


@router.post("/back")
async def back(api: Holder) -> Response:
    return reply(api.back())


@router.post("/rematch")
async def rematch(api: Holder, body: bodies.Rematch) -> Response:
    return reply(api.rematch(body.match))


@router.post("/select")
async def select(api: Holder, body: bodies.Selection) -> Response:
    return reply(api.select(body.cards, body.move))


@router.get("/hint")
async def hint(api: Holder) -> Response:
    return reply(api.hint())


@router.post("/join")
async def join(api: Holder, body: bodies.Guest) -> Response:
    return reply(api.join(body.name, body.key))


@router.post("/draft")
async def draft(api: Holder, body: bodies.Draft) -> None:
    api.draft(body.round, body.answers)


@router.post("/verdict")
async def verdict(api: Holder, body: bodies.Amendments) -> Response:
    return reply(api.verdict(**body.model_dump()))


@router.post("/amend")
async def amend(api: Holder, body: bodies.RoundAmendments) -> Response:
    return reply(api.amend(**body.model_dump()))


@router.post("/confront")
async def confront(api: Holder, body: bodies.Round) -> Response:
    return reply(api.confront(body.round))


@router.websocket("/live")
async def live(socket: WebSocket, locale: Locale = "en", protocol: int = 1) -> None:
    await socket.accept()
    with suppress(TimeoutError, WebSocketDisconnect):
        hello = await asyncio.wait_for(socket.receive(), SECONDS_TO_SEND_TOKEN)
        if hello["type"] == "websocket.disconnect":
            return
        api = Api(socket.app.state.tables, hello.get("text") or "", locale)
        async with asyncio.TaskGroup() as tasks:
            sending = tasks.create_task(_send_changes(socket, api, protocol))
            # A page cannot tell a quiet socket from a dead one, so it asks for a sign of life.
            while (await socket.receive())["type"] != "websocket.disconnect" and not sending.done():
                with suppress(WebSocketDisconnect):
                    await socket.send_text("null")
            sending.cancel()


async def _send_changes(socket: WebSocket, api: Api, protocol: int) -> None:
    with suppress(WebSocketDisconnect):
        try:
            async for snapshot in api.follow(protocol):
                await socket.send_text(snapshot)
        except Refusal as refusal:
            await socket.close(UNKNOWN_LINK_CLOSE_CODE, str(refusal))
