"""Puts the API and the pages together."""

import mimetypes
from pathlib import Path

from fastapi import FastAPI
from fastapi.staticfiles import StaticFiles
from starlette.middleware.body_limit import RequestBodyLimitMiddleware

from .errors import REFUSALS, refusal_reply
from .live import LiveTables
from .routes import api
from .store import Store

MOST_REQUEST_BYTES = 256 * 1024


def create_app(store: Store, bot_pause: float) -> FastAPI:
    # FastAPI's own documentation pages would load scripts from other hosts.
    app = FastAPI(openapi_url=None)
    app.state.tables = LiveTables(store, bot_pause)
    app.add_middleware(RequestBodyLimitMiddleware, max_body_size=MOST_REQUEST_BYTES)
    for refusal in REFUSALS:
        app.add_exception_handler(refusal, refusal_reply)
    app.include_router(api)
    # Some Windows machines call .js plain text, which browsers will not run as a module.
    mimetypes.add_type("text/javascript", ".js")
    app.mount("/", StaticFiles(directory=Path(__file__).parent / "static", html=True))
    return app
