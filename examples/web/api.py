"""What a browser can ask for. The server and the static build's worker both answer with this.

Each request is the method that has its route's name. A page repeats any request that gets no reply,
so none of them does its work twice.
"""

import hmac
import logging
import secrets
import sqlite3
from collections.abc import AsyncIterator, Mapping, Sequence
from contextlib import suppress
from functools import cache, cached_property
from typing import Annotated, TypedDict, TypeVar, get_args, get_origin, get_type_hints

from attrs import evolve

import boardrules as br
from boardrules import bots, planetaire, rakieta
from . import taps
from .errors import Refusal, error_reply
from .live import LiveTables, has_expert
from .snapshot import Json, button, snapshot
from .store import Link, Role, hashed
from .table import Action, Amendment, Game, Play, Player, Table, folded
from .verdict import amended

V = TypeVar("V")


class NewPlayer(TypedDict):
    name: str
    bot: bool
    expert: bool


class Change(TypedDict):
    action: Action
    words: list[str]


class Laid(TypedDict):
    card: str
    seat: int
    place: str


class Api:
    """One request, from whoever holds `token`, to be answered in the language of `locale`."""

    def __init__(self, tables: LiveTables, token: str, locale: str) -> None:
        self._tables, self._token, self._locale = tables, token, locale
        self._names: Sequence[str] | None = None

    def refused(self, error: Exception) -> tuple[int, object]:
        """The status and the body with which to answer a request that raised `error`."""
        return error_reply(error, self._locale, self._names)

    @cached_property
    def link(self) -> Link:
        link = self._tables.store.link(self._token)
        if not link or link.role == "moved":
            raise Refusal("seat_moved" if link else "unknown_link")
        return link

    # The lobby

    def games(self) -> dict[str, object]:
        marks = {mark: self._say(mark) for mark in rakieta.Mark}
        party = _options(br.get_game("rakieta"), rounds=len(rakieta.builtin_deck("en")))
        rummy = _options(br.get_game("planetaire"))
        return {
            "planetaire": rummy | {"variants": _variants()},
            "rakieta": party | {"marks": marks},
        }

    def cards(self) -> dict[str, object]:
        suites = planetaire.SUITES.items()
        return {
            "cards": {card.id: self._data(card) for card in planetaire.CARDS},
            "suites": {planet.id: [moon.id for moon in moons] for planet, moons in suites},
        }

    def tables(
        self,
        game: str,
        players: Sequence[NewPlayer],
        rules: Mapping[str, object],
        variant: str = "",
        invite: bool = False,
    ) -> dict[str, object]:
        if variant and variant not in _variants():
            raise Refusal("unknown_variant")
        chosen, seated = br.get_game(variant or game), [Player(**player) for player in players]
        options = br.from_data(br.to_data(chosen.rules_type()) | {"data": rules}, chosen.rules_type)
        if any(player.expert for player in seated) and not has_expert(chosen):
            raise Refusal("no_expert")
        if any(player.bot for player in seated):
            bots.get(chosen, "greedy", rules=options)  # Refuses a deck that bots cannot play.
        if len({folded(player.name) for player in seated}) < len(seated):
            raise Refusal("same_names")
        if invite and len(seated) == 1:
            seated.append(Player(""))  # A game needs two seats to begin.
        state = chosen.new_game(len(seated), seed=br.random_seed(), rules=options)
        roles: list[Role] = ["owner", "invite"] if invite else ["owner"]
        table = Table(secrets.token_hex(16), tuple(seated), state)
        tokens = self._tables.store.create(evolve(table, unopened=table.people), *roles)
        seats = [tokens.get(seat) for seat in range(len(players))]
        return {
            "seats": seats,
            "spectator": tokens[None],
            "owner": tokens["owner"],
            "invite": tokens.get("invite"),
        }

    def remove(self) -> None:
        self._tables.remove(self._open("owner").id)

    # Either game

    def table(self) -> Json:
        return self._shown(self._open())

    def rules(self) -> dict[str, str]:
        table = self._open()
        return {"text": br.rules_text(table.game.observe(table.state, None), locale=self._locale)}

    def earlier(self, match: int) -> Json:
        """A finished game of this table, as it ended."""
        table = self._open()
        if match not in table.earlier:
            raise Refusal("unknown_match")
        return self._shown(self._tables.store.replayed(table.id, match))

    async def follow(self) -> AsyncIterator[Json]:
        """A snapshot now, and what has changed after each change."""
        sent = None
        async for _ in self._tables.watch(self._open().id):
            # The link may have gained a seat since, or lost one.
            role = self.link.role
            del self.link
            table = self._open()
            if role != self.link.role:
                sent = None
            # Even a repeat would say that someone has just made a secret move.
            if not sent or _news(sent, self.link.seat) != _news(table, self.link.seat):
                yield self._shown(table, sent)
                sent = table

    def moves(self, version: int, moves: Sequence[str]) -> Json:
        table, seat = self._seated()
        if version != table.versions[seat]:
            raise Refusal("stale")
        if "" in table.names:
            raise Refusal("no_guest")
        if seat in table.public.to_move:
            table = table.with_away(table.away - {seat})  # Whoever takes their turn is back.
        return self._saved(table.after(Play(seat, text) for text in moves))

    def away(self, seat: int) -> Json:
        """Go on without someone. Anyone with a seat may ask, since the host can be the one gone."""
        table, _ = self._seated()
        if seat not in table.people:
            raise Refusal("not_a_person")
        if "" in table.names:
            raise Refusal("no_guest")
        return self._saved(table.with_away(table.away | {seat}))

    def back(self) -> Json:
        table, seat = self._seated()
        return self._saved(table.with_away(table.away - {seat}))

    def rematch(self, match: int) -> Json:
        """Begin the game after `match`, or join it if someone else was quicker."""
        table, seat = self._seated()
        if match != table.match:
            return self.back()
        if not table.public.outcome:
            raise Refusal("not_over")
        return self._saved(table.rematch(seat))

    # Planetaire

    def select(
        self, cards: Sequence[str] = (), laid: Laid | None = None, pile: bool = False
    ) -> dict[str, object]:
        """What the tapped cards can do, or why they can do nothing."""
        table = self._open()
        view, held = self._view(table, planetaire.View), [planetaire.card(each) for each in cards]
        if laid and not 0 <= laid["seat"] < view.players:
            raise Refusal("not_a_person")
        if laid:
            card = planetaire.card(laid["card"])
            selection = taps.on_table(view, held, card, laid["seat"], laid["place"])
        else:
            selection = taps.on_pile(view) if pile else taps.in_hand(view, held)
        offers = [self._offer(table, view, move) for move in selection.moves]
        return self._data(selection) | {"offers": offers}

    def hint(self) -> dict[str, object]:
        table, _ = self._seated()
        view = self._view(table, planetaire.View)
        if not (hint := bots.hint(view)):
            raise Refusal("stale")
        return self._data(hint) | {"offers": [self._offer(table, view, hint.move)]}

    # Rakieta

    def join(self, name: str, key: str, claim: bool = False) -> dict[str, str]:
        """Seat a guest. `key` is any secret of theirs, by which a repeat gets the same link.

        A seat that no one has opened goes to whoever gives its name. One that has been opened can
        only be claimed, and the link then waits for the host's answer.
        """
        table = self._open("invite")
        token = hmac.new(table.id.encode(), key.encode(), "sha256").hexdigest()[:32]
        if self._tables.store.link(token):
            return {"token": token}
        role: Role = table.seat_named(name)
        if not isinstance(role, int):
            table, role = table.with_guest(name)
        elif table.players[role].bot:
            raise Refusal("name_taken")
        elif role in table.unopened:
            table = table.handed_over(role)
        elif claim:
            table, role = table.with_claim(role, hashed(token)), "claim"
        else:
            raise Refusal("seat_opened")
        self._tables.save(table, {hashed(token): role})
        return {"token": token}

    def admit(self, code: str, agree: bool) -> None:
        """The host's answer to a claim."""
        table = self._open("owner")
        claim = next((each for each in table.claims if each.code == code), None)
        if claim and agree:
            self._tables.save(table.handed_over(claim.seat), {claim.link_hash: claim.seat})
        elif claim:
            others = tuple(each for each in table.claims if each != claim)
            self._tables.save(table.revised(claims=others))

    def draft(self, match: int, round: int, answers: Sequence[str]) -> None:
        """Keep what is on the player's screen, in case the others go on without them."""
        table, seat = self._seated()
        view = self._view(table, rakieta.View)
        if (match, round) != (table.match, view.round) or not view.category or view.outcome:
            raise Refusal("too_late")
        if seat in view.absent and table.umpire is not None:
            self._tables.save(table.with_draft(seat, answers))
        elif seat in view.absent or (seat in view.to_move and table.umpire is None):
            self._tables.store.save(table.with_draft(seat, answers))  # No one needs waking.

    def amend(self, round: int, amendments: Sequence[Change]) -> Json:
        """Set the round's amendments, for everyone to see."""
        table, view = self._as_umpire(round)
        wanted = [Amendment(round, view.seat, a["action"], tuple(a["words"])) for a in amendments]
        amended(view, wanted)  # Refuses a word that no one wrote.
        earlier = [each for each in table.amendments if each.round < round]
        # An umpire who has left keeps the credit for theirs.
        made = {evolve(each, seat=view.seat): each for each in table.amendments}
        return self._saved(table.revised(amendments=(*earlier, *(made.get(a, a) for a in wanted))))

    def confront(self, round: int) -> Json:
        """Score the round by the verdict that everyone sees."""
        table, view = self._as_umpire(round)
        return self._saved(table.after([Play(view.leader, str(amended(view, table.amendments)))]))

    def _say(self, thing: object) -> str:
        return br.say(thing, locale=self._locale, names=self._names)

    def _data(self, thing: object) -> dict[str, object]:
        data: dict[str, object] = br.to_data(thing, locale=self._locale, names=self._names)["data"]
        return data

    def _open(self, needed: Role = None) -> Table:
        link = self.link
        if needed and link.role != needed:
            raise Refusal("wrong_link")
        table = self._tables.open(link.table_id)
        self._names = table.names
        if link.role == "claim" and all(each.link_hash != link.hash for each in table.claims):
            raise Refusal("claim_refused")
        if link.seat in table.unopened:
            with suppress(sqlite3.OperationalError):  # A full disk need not stop anyone looking.
                table = self._tables.save(table.revised(unopened=table.unopened - {link.seat}))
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

    def _offer(
        self, table: Table, view: planetaire.View, move: planetaire.Move
    ) -> dict[str, object]:
        loss = planetaire.gives_up(view, move)
        return button(move, table.names, self._locale) | {"warning": loss and self._say(loss)}

    def _saved(self, table: Table) -> Json:
        return self._shown(self._tables.save(table))

    def _shown(self, table: Table, since: Table | None = None) -> Json:
        return snapshot(table, self.link, self._locale, since)


def _options(game: Game, **highest: int) -> dict[str, object]:
    hints = get_type_hints(game.rules_type, include_extras=True)
    return {
        "player_counts": list(game.player_counts),
        "expert": has_expert(game),
        "rules": br.to_data(game.rules_type())["data"],
        "limits": {
            name: [bounds.low, highest.get(name, bounds.high)]
            for name, hint in hints.items()
            if get_origin(hint) is Annotated and isinstance(bounds := get_args(hint)[1], br.Between)
        },
    }


@cache
def _variants() -> dict[str, str]:
    """Each installed variant of Planetaire, with its author's account of it."""
    found = {}
    for name in br.game_names():
        try:
            game = br.get_game(name)
        except Exception:
            logging.exception("The installed game %s cannot be loaded.", name)
            continue
        if game.variant.name and game.state_type is planetaire.State:
            found[name] = game.variant.about
    return found


def _news(table: Table, seat: int | None) -> tuple[int, int, bool]:
    return table.revision, table.versions[seat], table.stalled
