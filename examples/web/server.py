"""The server: the API over HTTP, and the pages.

A token comes in a header or a socket's first message, since URLs end up in logs.
"""

import asyncio
import mimetypes
import sqlite3
from contextlib import suppress
from pathlib import Path
from typing import Annotated, Literal

from fastapi import APIRouter, Depends, FastAPI, Request, Response, WebSocket, WebSocketDisconnect
from fastapi.exceptions import RequestValidationError
from fastapi.responses import RedirectResponse
from fastapi.security import HTTPAuthorizationCredentials, HTTPBearer
from fastapi.staticfiles import StaticFiles
from starlette.exceptions import HTTPException
from starlette.middleware.body_limit import RequestBodyLimitMiddleware
from starlette.types import Scope

import boardrules as br
from . import shapes
from .api import Api
from .errors import error_reply
from .live import LiveTables
from .snapshot import as_json
from .store import Store

MOST_REQUEST_BYTES = 256 * 1024
REFUSED_CLOSE_CODE = 4401
SECONDS_TO_SEND_TOKEN = 10

Locale = Literal["en", "pl"]


def create_app(store: Store, bot_pause: float) -> FastAPI:
    # FastAPI's viewers of /openapi.json would run other hosts' scripts beside the players' links.
    app = FastAPI(title="Game night", version=br.__version__, docs_url=None, redoc_url=None)
    app.state.tables = LiveTables(store, bot_pause)
    app.add_middleware(RequestBodyLimitMiddleware, max_body_size=MOST_REQUEST_BYTES)
    foreseen = (br.BoardRulesError, sqlite3.OperationalError)
    for error in (*foreseen, RequestValidationError, HTTPException, Exception):
        app.add_exception_handler(error, _refuse)
    app.include_router(router)
    # The links to tables that 0.1.0 stored have this path. A browser keeps the #fragment.
    app.add_route("/table.html", lambda _: RedirectResponse("./"), include_in_schema=False)
    # Some Windows machines call .js plain text, which browsers will not run as a module.
    mimetypes.add_type("text/javascript", ".js")
    app.mount("/", _Pages(directory=Path(__file__).parent / "static", html=True))
    return app


class _Pages(StaticFiles):
    async def get_response(self, path: str, scope: Scope) -> Response:
        response = await super().get_response(path, scope)
        # Otherwise a browser may mix old modules with new ones after an upgrade.
        response.headers["Cache-Control"] = "no-cache"
        return response


async def _refuse(request: Request, error: Exception) -> Response:
    if isinstance(error, RequestValidationError):
        first = error.errors()[0]
        cause = first.get("ctx", {}).get("error")
        message = f"{'.'.join(map(str, first['loc']))[:100]}: {first['msg'][:150]}."
        is_the_librarys = isinstance(cause, br.BoardRulesError)
        error = cause if is_the_librarys else br.BoardRulesError(message, code="bad_request")
    if isinstance(error, HTTPException):
        body = br.to_data(br.BoardRulesError(error.detail, code="bad_request"))["data"]
        return _reply(body, error.status_code)
    api: Api | None = getattr(request.state, "api", None)
    status, body = api.refused(error) if api else error_reply(error)
    return _reply(body, status)


# Every handler is `async`, so all run on one thread, and none awaits between a check and a move.
router = APIRouter(
    prefix="/api",
    responses={
        413: {"description": "The request is too long.", "content": {"text/plain": {}}},
        "default": {"description": "A refusal or a failure.", "model": shapes.Refused},
    },
    generate_unique_id_function=lambda route: route.name,
)
Bearer = Annotated[
    HTTPAuthorizationCredentials | None,
    Depends(HTTPBearer(auto_error=False, description="The #fragment of a link to a table.")),
]


def _reply(body: object, status: int = 200) -> Response:
    headers = {"WWW-Authenticate": "Bearer"} if status == 401 else None
    return Response(as_json(body), status, headers, media_type="application/json")


async def _anyone(request: Request, locale: Locale = "en") -> Api:
    # A refusal needs the language and the players' names.
    request.state.api = api = Api(request.app.state.tables, "", locale)
    return api


Anyone = Annotated[Api, Depends(_anyone)]


async def _holder(request: Request, bearer: Bearer, locale: Locale = "en") -> Api:
    token = bearer.credentials if bearer else ""
    request.state.api = api = Api(request.app.state.tables, token, locale)
    _ = api.link  # An unknown link is refused before the body is looked at.
    return api


Holder = Annotated[Api, Depends(_holder)]


@router.get("/games", response_model=shapes.Games)
async def games(api: Anyone) -> Response:
    return _reply(api.games())


@router.get("/cards", response_model=shapes.Cards)
async def cards(api: Anyone) -> Response:
    return _reply(api.cards())


@router.post("/tables", response_model=shapes.Links, status_code=201)
async def tables(api: Anyone, body: shapes.NewTable) -> Response:
    return _reply(api.tables(**body.model_dump()), 201)


@router.post("/remove")
async def remove(api: Holder) -> None:
    api.remove()


@router.get("/table", response_model=shapes.Table)
async def table(api: Holder) -> Response:
    return _reply(api.table())


@router.get("/rules", response_model=shapes.RulesText)
async def rules(api: Holder) -> Response:
    return _reply(api.rules())


@router.post("/earlier", response_model=shapes.Table)
async def earlier(api: Holder, body: shapes.Match) -> Response:
    return _reply(api.earlier(body.match))


@router.post("/moves", response_model=shapes.Table)
async def moves(api: Holder, body: shapes.Moves) -> Response:
    return _reply(api.moves(body.version, body.moves))


@router.post("/away", response_model=shapes.Table)
async def away(api: Holder, body: shapes.Away) -> Response:
    return _reply(api.away(body.seat))


@router.post("/back", response_model=shapes.Table)
async def back(api: Holder) -> Response:
    return _reply(api.back())


@router.post("/rematch", response_model=shapes.Table)
async def rematch(api: Holder, body: shapes.Match) -> Response:
    return _reply(api.rematch(body.match))


@router.post("/select", response_model=shapes.Selection)
async def select(api: Holder, body: shapes.Taps) -> Response:
    return _reply(api.select(**body.model_dump()))


@router.get("/hint", response_model=shapes.Hint)
async def hint(api: Holder) -> Response:
    return _reply(api.hint())


@router.post("/join", response_model=shapes.Joined)
async def join(api: Holder, body: shapes.Guest) -> Response:
    return _reply(api.join(body.name, body.key, body.claim))


@router.post("/draft")
async def draft(api: Holder, body: shapes.Draft) -> None:
    api.draft(body.match, body.round, body.answers)


@router.post("/admit")
async def admit(api: Holder, body: shapes.Admission) -> None:
    api.admit(body.code, body.agree)


@router.post("/amend", response_model=shapes.Table)
async def amend(api: Holder, body: shapes.Amendments) -> Response:
    return _reply(api.amend(**body.model_dump()))


@router.post("/confront", response_model=shapes.Table)
async def confront(api: Holder, body: shapes.Round) -> Response:
    return _reply(api.confront(body.round))


@router.websocket("/live")
async def live(socket: WebSocket, locale: Locale = "en") -> None:
    await socket.accept()
    with suppress(TimeoutError, WebSocketDisconnect):
        hello = await asyncio.wait_for(socket.receive(), SECONDS_TO_SEND_TOKEN)
        if hello["type"] == "websocket.disconnect":
            return
        api = Api(socket.app.state.tables, hello.get("text") or "", locale)
        async with asyncio.TaskGroup() as tasks:
            sending = tasks.create_task(_send_changes(socket, api))
            # A page cannot tell a quiet socket from a dead one, so it asks for a sign of life.
            while (await socket.receive())["type"] != "websocket.disconnect" and not sending.done():
                with suppress(WebSocketDisconnect):
                    await socket.send_text("null")
            sending.cancel()


async def _send_changes(socket: WebSocket, api: Api) -> None:
    with suppress(WebSocketDisconnect):
        try:
            async for snapshot in api.follow():
                await socket.send_text(snapshot)
        except br.BoardRulesError as refusal:
            await socket.close(REFUSED_CLOSE_CODE, refusal.code)
