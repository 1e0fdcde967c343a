"""All that one browser is told about a table. No state or unfiltered event gets past this file."""

import json
from collections.abc import Iterable, Iterator
from functools import lru_cache
from itertools import islice
from typing import Any

from attrs import asdict, evolve

import boardrules as br
from boardrules import planetaire, rakieta
from .store import Link
from .table import Entry, Move, Table
from .verdict import draft_verdict

LOG_LENGTH = 60

# These are a person's own, whoever made the move that brought them about.
_RESULTS = (planetaire.RoundScored, planetaire.GameEnded)

# It writes ASCII, since a refusal may quote half a character, which UTF-8 cannot hold.
_ENCODER = json.JSONEncoder(separators=(",", ":"))


class Json(str):
    """JSON that is written once, and then sent to everyone at the table."""


def as_json(value: object) -> Json:
    if isinstance(value, Json):
        return value
    if isinstance(value, dict) and any(isinstance(each, Json) for each in value.values()):
        return Json("{" + ",".join(f'"{k}":{as_json(v)}' for k, v in value.items()) + "}")
    return Json(_ENCODER.encode(value))


def snapshot(table: Table, link: Link, locale: str, since: Table | None = None) -> Json:
    """The table as the holder of `link` may know it.

    For a browser that has had the snapshot of `since`, it leaves out the earlier events, and the
    score sheet and the other public parts that have not changed. That keeps a big party cheap.
    """
    seat = link.seat
    if since and (table.match, table.log[: len(since.log)]) != (since.match, since.log):
        since = None
    view, shared = table.view(seat), dict(_public(table, locale))
    if since:
        sent = _public(since, locale)
        shared = {key: part for key, part in shared.items() if part != sent[key]}
    # Rakieta's samples and listed answers are for bots: people type their own.
    plain = view.without_samples() if isinstance(view, rakieta.View) else view
    long_lists = _long_lists(table)
    emptied: dict[str, Any] = dict.fromkeys(["scoresheet", *long_lists], ())
    view_data = _data(evolve(plain, **emptied)) | long_lists
    del view_data["scoresheet"]
    if "scoresheet" in shared:
        view_data["scoresheet"] = shared.pop("scoresheet")
    listed = table.game.legal_moves(table.state, view.seat) if table.umpire is None else ()
    moves = [move for move in listed if not table.game.is_free_move(move)]
    log = _seen(table.log[len(since.log) :] if since else table.log, seat, table.names, locale)
    own = {
        "game": table.game.standard.name,
        "partial": since is not None,
        "seat": seat,
        "may_join": link.role == "invite",
        "claim": next((each.code for each in table.claims if each.link_hash == link.hash), None),
        "version": table.versions[seat],
        "view": as_json(view_data),
        "moves": [button(move, table.names, locale) for move in moves],
        "events": _array(islice(log, LOG_LENGTH)),
        "gained": [
            transfer.card.id
            for event in table.latest
            if isinstance(event, planetaire.Event) and (known := event.seen_by(seat))
            for transfer in known.transfers
            if transfer.card and (transfer.target.area, transfer.target.seat) == ("hand", seat)
        ],
    }
    return as_json(own | shared)


@lru_cache(maxsize=1024)
def button(move: Move, names: tuple[str, ...], locale: str) -> dict[str, object]:
    label = br.say(move, locale=locale, names=names)
    return {"move": _data(move), "notation": str(move), "label": label}


@lru_cache(maxsize=64)
def _public(table: Table, locale: str) -> dict[str, Json]:
    """The parts that are the same for everyone."""
    view, names = table.public, table.names
    rounds = [_round(result, names, locale) for result in view.scoresheet]
    verdict = None
    if isinstance(view, rakieta.View) and table.umpire is not None:
        verdict = draft_verdict(view, table.amendments, locale)
    parts = {
        "revision": table.revision,
        "match": table.match,
        "players": [asdict(player) for player in table.players],
        "earlier": table.earlier,
        "unopened": sorted(table.unopened),
        "claims": [{"seat": each.seat, "code": each.code} for each in table.claims],
        "away": sorted(table.away),
        "paused": table.is_paused,
        "late": sorted(table.late),
        "stalled": table.stalled,
        "scoresheet": _array(result for result, _ in rounds),
        "working": _array(working for _, working in rounds),
        "ending": view.outcome and br.say(view.outcome, locale=locale, names=names),
        "umpire": table.umpire,
        "verdict": verdict,
        "amendments": [asdict(amendment) for amendment in table.amendments],
    }
    return {key: as_json(part) for key, part in parts.items()}


@lru_cache(maxsize=64)
def _long_lists(table: Table) -> dict[str, Json]:
    """The fields of a view that grow with the party, and that are the same for every seat."""
    view = table.public
    names = ("to_move", "scores", "hits", "sheets")
    return {name: as_json(getattr(view, name)) for name in names if hasattr(view, name)}


@lru_cache(maxsize=256)
def _round(
    result: planetaire.RoundResult | rakieta.RoundResult, names: tuple[str, ...], locale: str
) -> tuple[Json, Json]:
    """A round's result, and a sentence for each line of Planetaire's or word of Rakieta's."""
    lines = result.words if isinstance(result, rakieta.RoundResult) else result.lines
    working = [br.say(line, locale=locale, names=names) for line in lines]
    return as_json(_data(result)), as_json(working)


def _seen(
    log: tuple[Entry, ...], seat: int | None, names: tuple[str, ...], locale: str
) -> Iterator[Json]:
    """What `seat` saw, newest first. Its own writing is on its sheet, and is left out."""
    for event, cause in reversed(log):
        if not isinstance(event, rakieta.Wrote) and (known := event.seen_by(seat)):
            if cause.by_stand_in and not isinstance(event, _RESULTS):
                doers = (f"Bot ({n})" if s == cause.seat else n for s, n in enumerate(names))
                yield _event(known, tuple(doers), locale)
            else:
                yield _event(known, names, locale)


@lru_cache(maxsize=1024)
def _event(event: br.Event, names: tuple[str, ...], locale: str) -> Json:
    return as_json({"event": _data(event), "sentence": br.say(event, locale=locale, names=names)})


def _array(items: Iterable[Json]) -> Json:
    return Json(f"[{','.join(items)}]")


def _data(value: object) -> Any:
    return br.to_data(value)["data"]
