"""All that one browser is told about a table. No state or unfiltered event gets past this file."""

from itertools import islice
from typing import Any

from attrs import asdict

import boardrules as br
from boardrules import rakieta

from .table import Table

LOG_LENGTH = 60


def snapshot(table: Table, seat: int | None) -> dict[str, Any]:
    names = [player.name for player in table.players]
    seen = filter(None, (event.seen_by(seat) for event in reversed(table.events)))
    # Rakieta's samples and listed answers are for bots: people type their own.
    view = br.observe(table.state, seat)
    moves = (m for m in br.legal_moves(table.state, seat) if not table.game.is_free_move(m))
    return {
        "game": table.game.name,
        "players": [asdict(player) for player in table.players],
        "version": table.version(seat),
        "view": _data(view.without_samples() if isinstance(view, rakieta.View) else view),
        "moves": [_data(move) | {"notation": str(move)} for move in moves],
        # Newest first.
        "events": [_data(e) | {"sentence": e.sentence(names)} for e in islice(seen, LOG_LENGTH)],
    }


def _data(value: object) -> Any:
    return br.to_data(value)["data"]
