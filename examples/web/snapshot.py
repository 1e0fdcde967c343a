"""All that one browser is told about a table. No state or unfiltered event gets past this file."""

from itertools import islice
from typing import Any

from attrs import asdict

import boardrules as br

from .table import Table

LOG_LENGTH = 60


def snapshot(table: Table, seat: int | None) -> dict[str, Any]:
    names = [player.name for player in table.players]
    seen = filter(None, (event.seen_by(seat) for event in reversed(table.events)))
    # Rakieta's listed answers are the bots' samples, and people type their own.
    moves = (m for m in br.legal_moves(table.state, seat) if not table.game.is_free_move(m))
    return {
        "game": table.game.name,
        "players": [asdict(player) for player in table.players],
        "version": table.version(seat),
        "view": _data(br.observe(table.state, seat)),
        "moves": [_data(move) | {"notation": str(move)} for move in moves],
        # Newest first.
        "events": [_data(e) | {"sentence": e.sentence(names)} for e in islice(seen, LOG_LENGTH)],
    }


def _data(value: object) -> Any:
    return _without_samples(br.to_data(value)["data"])


def _without_samples(data: Any) -> Any:
    """Rakieta's categories carry likely answers for bots, which would spoil it for people."""
    if isinstance(data, dict):
        return {key: [] if key == "samples" else _without_samples(v) for key, v in data.items()}
    return [_without_samples(item) for item in data] if isinstance(data, list) else data
