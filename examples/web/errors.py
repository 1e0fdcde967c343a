"""Turns each refusal into a 4xx reply of one shape: `message`, `code` and `params`."""

import json

from fastapi import Request, Response
from fastapi.exceptions import RequestValidationError
from starlette.exceptions import HTTPException

import boardrules as br

REFUSALS = (br.BoardRulesError, RequestValidationError, HTTPException)


async def refusal_reply(request: Request, error: Exception) -> Response:
    status, headers = 422, None
    body: dict[str, object] = {"message": str(error), "code": None, "params": {}}
    if isinstance(error, br.IllegalMove):
        body |= {"code": error.code, "params": error.params}
    elif isinstance(error, RequestValidationError):
        first = error.errors()[0]
        body["message"] = f"{'.'.join(map(str, first['loc']))}: {first['msg']}."
    elif isinstance(error, HTTPException):
        status, headers, body["message"] = error.status_code, error.headers, error.detail
    # As ASCII, since a refusal may quote half a character, which UTF-8 cannot hold.
    return Response(json.dumps(body), status, headers, media_type="application/json")
