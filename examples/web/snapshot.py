"""All that one browser is told about a table. No state or unfiltered event gets past this file."""

import json
from functools import lru_cache
from itertools import islice
from typing import Any

from attrs import asdict, evolve

import boardrules as br
from boardrules import planetaire, rakieta

from .store import Link
from .table import Table
from .verdict import draft_verdict

LOG_LENGTH = 60


class Json(str):
    """JSON that is written once, and then sent to everyone at the table."""


def as_json(value: object) -> Json:
    if isinstance(value, Json):
        return value
    if isinstance(value, dict) and any(isinstance(each, Json) for each in value.values()):
        return Json("{" + ",".join(f'"{k}":{as_json(v)}' for k, v in value.items()) + "}")
    # As ASCII, since a refusal may quote half a character, which UTF-8 cannot hold.
    return Json(json.dumps(value, separators=(",", ":")))


def snapshot(table: Table, link: Link, locale: str, since: Table | None = None) -> Json:
    """The table as the holder of `link` may know it.

    For a browser that has had the snapshot of `since`, it leaves out the earlier events, and the
    score sheet and the other public parts that have not changed. That keeps a big party cheap.
    """
    seat = link.seat
    view, shared = table.view(seat), dict(_public(table, locale))
    if since:
        sent = _public(since, locale)
        shared = {key: part for key, part in shared.items() if part != sent[key]}
    # Rakieta's samples and listed answers are for bots: people type their own.
    plain = view.without_samples() if isinstance(view, rakieta.View) else view
    long_lists = _long_lists(table)
    view_data = _data(evolve(plain, scoresheet=(), **dict.fromkeys(long_lists, ()))) | long_lists
    del view_data["scoresheet"]
    # A document leaves out a newer option that has its default, and a page needs them all.
    view_data["rules"] = asdict(view.rules, recurse=False) | view_data["rules"]
    if "scoresheet" in shared:
        view_data["scoresheet"] = shared.pop("scoresheet")
    listed = br.legal_moves(table.state, view.seat) if not getattr(view, "sheets", ()) else ()
    moves = [move for move in listed if not table.game.is_free_move(move)]
    events = table.events[len(since.events) :] if since else table.events
    seen = islice(filter(None, (event.seen_by(seat) for event in reversed(events))), LOG_LENGTH)
    own = {
        "game": table.game.name,
        "partial": since is not None,
        "seat": seat,
        "may_join": link.role == "invite",
        "version": table.versions[seat],
        "view": as_json(view_data),
        "moves": [button(move, table, locale) for move in moves],
        "events": _array(_event(event, table.names, locale) for event in seen),  # Newest first.
        "transfers": [
            asdict(transfer, value_serializer=_card_id)
            for event in table.latest
            if isinstance(event, planetaire.Event) and (known := event.seen_by(seat))
            for transfer in known.transfers
        ],
    }
    return as_json(own | shared)


def button(move: Any, table: Table, locale: str) -> dict[str, Any]:
    label = br.say(move, locale=locale, names=table.names)
    return {**_data(move), "notation": str(move), "label": label}


@lru_cache(maxsize=64)
def _public(table: Table, locale: str) -> dict[str, Json]:
    """The parts that are the same for everyone."""
    view, names = table.view(None), table.names
    rounds = [_round(result, names, locale) for result in view.scoresheet]
    parts = {
        "revision": table.revision,
        "match": table.match,
        "players": [asdict(player) for player in table.players],
        "away": sorted(table.away),
        "stalled": table.stalled,
        "scoresheet": _array(result for result, _ in rounds),
        "working": _array(working for _, working in rounds),
        "ending": view.outcome and br.say(view.outcome, locale=locale, names=names),
        "umpire": table.umpire,
        "verdict": None if table.umpire is None else draft_verdict(view, table.amendments, locale),
        "amendments": [asdict(amendment) for amendment in table.amendments],
    }
    return {key: as_json(part) for key, part in parts.items()}


@lru_cache(maxsize=64)
def _long_lists(table: Table) -> dict[str, Json]:
    """The fields of a view that grow with the party, and that are the same for every seat."""
    view = table.view(None)
    names = ("to_move", "scores", "hits", "sheets")
    return {name: as_json(getattr(view, name)) for name in names if hasattr(view, name)}


@lru_cache(maxsize=256)
def _round(result: Any, names: tuple[str, ...], locale: str) -> tuple[Json, Json]:
    """A round's result, and a sentence for each line of Planetaire's or word of Rakieta's."""
    lines = result.words if isinstance(result, rakieta.RoundResult) else result.lines
    working = [br.say(line, locale=locale, names=names) for line in lines]
    return as_json(_data(result)), as_json(working)


@lru_cache(maxsize=1024)
def _event(event: br.Event, names: tuple[str, ...], locale: str) -> Json:
    return as_json(_data(event) | {"sentence": br.say(event, locale=locale, names=names)})


def _array(items: Any) -> Json:
    return Json(f"[{','.join(items)}]")


def _card_id(_owner: object, _field: object, value: object) -> object:
    return value.id if isinstance(value, planetaire.Card) else value


def _data(value: object) -> Any:
    return br.to_data(value)["data"]
