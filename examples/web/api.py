"""What a browser can ask for. The server and the static build's worker both answer with this.

Each public method is the route of the same name. A page repeats any request that gets no reply,
so none of them does its work twice.
"""

import hmac
import secrets
import sqlite3
from collections.abc import AsyncIterator, Mapping, Sequence
from contextlib import suppress
from functools import cached_property
from typing import Any, TypeVar

from attrs import evolve, fields_dict

import boardrules as br
from boardrules import bots, planetaire, rakieta

from . import reference
from .errors import Refusal
from .live import LiveTables
from .snapshot import Json, button, snapshot
from .store import Link, Role
from .table import Amendment, Player, Table
from .verdict import amended, draft_verdict

V = TypeVar("V")
Objects = Sequence[Mapping[str, Any]]

MOST_SEATS_FOR_WHOLE_PUSHES = 20


class Api:
    """One request, from whoever holds `token`, to be answered in the language of `locale`."""

    def __init__(self, tables: LiveTables, token: str, locale: str) -> None:
        self._tables, self._token, self._locale = tables, token, locale
        self._names: Sequence[str] | None = None

    def say(self, thing: object) -> str:
        return br.say(thing, locale=self._locale, names=self._names)

    @cached_property
    def link(self) -> Link:
        if link := self._tables.store.link(self._token):
            return link
        raise Refusal("unknown_link")

    # The lobby

    def games(self) -> dict[str, Any]:
        return reference.games(self.say)

    def cards(self) -> dict[str, Any]:
        return reference.cards(self.say)

    def tables(
        self, game: str, players: Objects, rules: Mapping[str, Any], invite: bool = False
    ) -> dict[str, Any]:
        chosen, seated = br.get_game(game), [Player(**player) for player in players]
        if unknown := rules.keys() - fields_dict(chosen.rules_type):
            raise Refusal("unknown_rule", ascii(min(unknown)[:40]))
        if len({player.name for player in seated}) < len(seated):
            raise Refusal("same_names")
        if invite and game != "rakieta":
            raise Refusal("wrong_game")
        if invite and len(seated) == 1:
            seated.append(Player(""))  # A game needs two seats to begin.
        state = chosen.new_game(
            len(seated), seed=br.random_seed(), rules=chosen.rules_type(**rules)
        )
        roles: list[Role] = ["owner", "invite"] if invite else ["owner"]
        table = Table(secrets.token_hex(16), tuple(seated), state)
        tokens = self._tables.store.create(table, *roles)
        seats = [tokens.get(seat) for seat in range(len(players))]
        return {"seats": seats, "spectator": tokens[None]} | {str(r): tokens[r] for r in roles}

    def remove(self) -> None:
        self._tables.remove(self._open("owner").id)

    # Either game

    def table(self) -> Json:
        return self._shown(self._open())

    async def follow(self, protocol: int) -> AsyncIterator[Json]:
        """A snapshot now and after each change. Protocol 1 is that of the example in 0.1.0."""
        table, seat, sent = self._open(), self.link.seat, None
        # Only a client of protocol 2 knows that it may be asked for a bot's verdict.
        if protocol > 1 and seat is not None and not table.people_judge:
            with suppress(sqlite3.OperationalError):
                self._tables.save(table.revised(people_judge=True))
        async for table in self._tables.watch(self.link.table_id):
            # Even a repeat would say that someone has just made a secret move.
            if sent and _news(sent, seat) == _news(table, seat):
                continue
            is_brief = protocol > 1 or len(table.players) > MOST_SEATS_FOR_WHOLE_PUSHES
            yield self._shown(
                table, sent if sent and is_brief and sent.match == table.match else None
            )
            sent = table

    def moves(self, version: int, moves: Sequence[str]) -> Json:
        table, seat = self._seated()
        if version != table.versions[seat]:
            raise Refusal("stale")
        if "" in table.names:
            raise Refusal("no_guest")
        return self._saved(table.after((seat, text) for text in moves))

    def away(self, seat: int) -> Json:
        """Go on without someone. Anyone with a seat may ask, since the host can be the one gone."""
        table, _ = self._seated()
        if not 0 <= seat < len(table.players) or table.players[seat].bot:
            raise Refusal("not_a_person")
        if "" in table.names:
            raise Refusal("no_guest")
        return self._saved(table.without(seat))

    def back(self) -> Json:
        table, seat = self._seated()
        return self._saved(table.with_back(seat))

    def rematch(self, match: int) -> Json:
        table, _ = self._seated()
        if match != table.match:
            return self._shown(table)  # Someone else was quicker.
        if not br.is_over(table.state):
            raise Refusal("not_over")
        return self._saved(table.rematch())

    # Planetaire

    def select(self, cards: Sequence[str] = (), move: str | None = None) -> dict[str, Any]:
        """What the tapped cards can do, or why they can do nothing. Or the same for one move."""
        table = self._open()
        view = self._view(table, planetaire.View)
        selection = planetaire.select(view, cards)
        if move is not None:
            meant = planetaire.parse_move(move)
            refusal = br.why_illegal(view, meant)
            moves = () if refusal else (meant,)
            selection = planetaire.Selection(moves=moves, addable=(), lacks=(), refusal=refusal)
        return {
            "moves": [self._offer(table, view, move) for move in selection.moves],
            "addable": [card.id for card in selection.addable],
            "lacks": [card.id for card in selection.lacks],
            "refusal": selection.refusal and self.say(selection.refusal),
        }

    def hint(self) -> dict[str, Any]:
        table, _ = self._seated()
        view = self._view(table, planetaire.View)
        if not (hint := bots.hint(view)):
            raise Refusal("stale")
        return {"moves": [self._offer(table, view, hint.move)], "reason": self.say(hint.reason)}

    # Rakieta

    def join(self, name: str, key: str) -> dict[str, str]:
        """Seat a guest. `key` is any secret of theirs, by which a repeat gets the same seat."""
        table = self._open("invite")
        token = hmac.new(table.id.encode(), key.encode(), "sha256").hexdigest()[:32]
        if not self._tables.store.link(token):
            table, seat = table.with_guest(name)
            self._tables.save(table, {seat: token})
        return {"token": token}

    def draft(self, round: int, answers: Sequence[str]) -> None:
        table, seat = self._seated()
        if round == self._view(table, rakieta.View).round:
            writes = tuple(map(str, map(rakieta.Write, rakieta.Field, answers)))
            table.after((seat, write) for write in writes)  # Refuses what could not be played.
            self._tables.store.remember(evolve(table, drafts={**table.drafts, seat: writes}))

    def verdict(self, amendments: Objects) -> dict[str, Any]:
        """What the verdict would be with these amendments. It changes nothing."""
        view = self._view(self._open(), rakieta.View)
        return draft_verdict(view, _amendments(view, amendments), self._locale)

    def amend(self, round: int, amendments: Objects) -> Json:
        """Set the round's amendments, for everyone to see."""
        table, view = self._as_umpire(round)
        wanted = _amendments(view, amendments)
        amended(view, wanted)  # Refuses a word that no one wrote.
        earlier = [each for each in table.amendments if each.round < round]
        # An umpire who has left keeps the credit for theirs.
        made = {evolve(each, seat=view.seat): each for each in table.amendments}
        return self._saved(table.revised(amendments=(*earlier, *(made.get(a, a) for a in wanted))))

    def confront(self, round: int) -> Json:
        """Score the round by the verdict that everyone sees."""
        table, view = self._as_umpire(round)
        return self._saved(table.after([(view.leader, str(amended(view, table.amendments)))]))

    def _open(self, needed: Role = None) -> Table:
        if needed and self.link.role != needed:
            raise Refusal("wrong_link")
        table = self._tables.open(self.link.table_id)
        self._names = table.names
        return table

    def _seated(self) -> tuple[Table, int]:
        if self.link.seat is None:
            raise Refusal("not_seated")
        return self._open(), self.link.seat

    def _view(self, table: Table, of_game: type[V]) -> V:
        if isinstance(view := table.view(self.link.seat), of_game):
            return view
        raise Refusal("wrong_game")

    def _as_umpire(self, round: int) -> tuple[Table, rakieta.View]:
        table, seat = self._seated()
        view = self._view(table, rakieta.View)
        if round != view.round or table.umpire is None:
            raise Refusal("stale")
        if seat != table.umpire:
            raise Refusal("not_umpire")
        return table, view

    def _offer(self, table: Table, view: planetaire.View, move: planetaire.Move) -> dict[str, Any]:
        loss = planetaire.gives_up(view, move)
        return button(move, table, self._locale) | {"warning": loss and self.say(loss)}

    def _saved(self, table: Table) -> Json:
        return self._shown(self._tables.save(table))

    def _shown(self, table: Table, since: Table | None = None) -> Json:
        return snapshot(table, self.link, self._locale, since)


def _news(table: Table, seat: int | None) -> tuple[int, int, bool]:
    return table.revision, table.versions[seat], table.stalled


def _amendments(view: rakieta.View, given: Objects) -> list[Amendment]:
    return [Amendment(view.round, view.seat, a["action"], tuple(a["words"])) for a in given]
