"""A FastAPI app that sends back each of our types."""

from functools import cache

from fastapi import FastAPI
from fastapi.testclient import TestClient
from pydantic import create_model

import boardrules as br
from boardrules import planetaire, rakieta
from tests.saving.samples import MODES, class_of, varied

KINDS = ("state", "move", "view", "event", "record", "rules", "result", "outcome")
TYPES = {
    f"{module.GAME.name}_{kind}": class_of(module, kind)
    for module in (planetaire, rakieta)
    for kind in KINDS
} | {"rakieta_record": br.Record[rakieta.State, rakieta.Move]}


def samples(name):
    game, kind = name.split("_")
    modes = [mode for mode in MODES if MODES[mode][0].GAME.name == game]
    return [value for mode in modes for value in varied(mode, kind)]


@cache
def client():
    app = FastAPI()
    for name, hint in TYPES.items():
        model = create_model(f"Holds_{name}", value=(hint, ...))

        def echo(body):
            return body

        echo.__annotations__ = {"body": model, "return": model}
        app.post(f"/{name}", name=name)(echo)
    return TestClient(app)


def sent(value):
    document = br.to_data(value)
    return {"value": document if document["kind"] in ("state", "record") else document["data"]}
