"""The server: puts the API and the pages together."""

import mimetypes
import sqlite3
from pathlib import Path
from typing import Any

from fastapi import FastAPI, Request, Response
from fastapi.exceptions import RequestValidationError
from fastapi.staticfiles import StaticFiles
from starlette.exceptions import HTTPException
from starlette.middleware.body_limit import RequestBodyLimitMiddleware
from starlette.types import Scope

import boardrules as br

from .errors import Refusal, error_reply
from .live import LiveTables
from .routes import reply, router
from .store import Store

MOST_REQUEST_BYTES = 256 * 1024


def create_app(store: Store, bot_pause: float) -> FastAPI:
    # FastAPI's own documentation pages would load scripts from other hosts.
    app = FastAPI(openapi_url=None)
    app.state.tables = LiveTables(store, bot_pause)
    app.add_middleware(RequestBodyLimitMiddleware, max_body_size=MOST_REQUEST_BYTES)
    foreseen = (br.BoardRulesError, Refusal, sqlite3.OperationalError)
    for error in (*foreseen, RequestValidationError, HTTPException, Exception):
        app.add_exception_handler(error, _refuse)
    app.include_router(router)
    # Some Windows machines call .js plain text, which browsers will not run as a module.
    mimetypes.add_type("text/javascript", ".js")
    app.mount("/", Pages(directory=Path(__file__).parent / "static", html=True))
    return app


async def _refuse(request: Request, error: Exception) -> Response:
    body: dict[str, Any] = {"code": None, "params": {}}
    if isinstance(error, RequestValidationError):
        first = error.errors()[0]
        place = ".".join(map(str, first["loc"]))[:100]
        return reply(body | {"message": f"{place}: {first['msg']}."}, 422)
    if isinstance(error, HTTPException):
        return reply(body | {"message": error.detail}, error.status_code)
    status, body = error_reply(error, getattr(request.state, "say", br.say))
    return reply(body, status)


class Pages(StaticFiles):
    async def get_response(self, path: str, scope: Scope) -> Response:
        # The links of 0.1.0 lead to table.html.
        response = await super().get_response("index.html" if path == "table.html" else path, scope)
        # Otherwise a browser may mix old modules with new ones after an upgrade.
        response.headers["Cache-Control"] = "no-cache"
        return response
