"""Loose text: which of the legal moves does a chat message ask for?"""

from collections.abc import Collection, Iterator, Sequence
from contextlib import suppress
from functools import cache
from itertools import pairwise
from typing import NamedTuple, TypeAlias

from attrs import Factory, define

from boardrules.core.errors import NotationError
from boardrules.core.interpret import Meaning, Vocabulary, is_only, meanings_in, readings, words_in
from boardrules.core.phrases import Voice, in_context, locales
from boardrules.words import is_word
from . import _moves as moves
from ._cards import CARDS, MOON_WILDS, PLANET_X, SUITES, WILDS, Card, Kind, Row, of_kind
from ._state import Phase
from ._views import View

_VERBS = (
    in_context("chat: draw", "draw, drow, drwa, drawing, draw me, hit me, fill, refill, top up"),
    in_context("chat: take", "take, taking, pick, picking, pickup, grab, get, retrieve, reclaim"),
    in_context("chat: steal", "steal, stealing, nick, snatch, swipe"),
    in_context(
        "chat: lay", "lay, laying, put, putting, place, add, make, meld, set, build, complete, tour"
    ),
    in_context("chat: play", "play, playing, use"),
    in_context("chat: replace", "replace, replacing"),
    in_context("chat: swap", "swap, swapping, exchange, switch, trade, change, substitute"),
    in_context("chat: discard", "discard, discarding"),
    in_context(
        "chat: drop",
        "drop, dropping, throw, throwing, toss, tossing, dump, dumping, ditch, ditching, chuck, "
        "pitch, bin, trash, shed, scrap, get rid, getting rid, let go, part with",
    ),
    in_context(
        "chat: forfeit",
        "forfeit, forfeiting, give, giving, lose, sacrifice, surrender, hand over, pay",
    ),
    in_context("chat: pass", "pass, passing, skip, skip my turn"),
    in_context(
        "chat: deal",
        "deal, dealing, deal again, deal them, new deal, next round, new round, start next round, "
        "start the next round, start a new round",
    ),
)
_OTHER_WORDS = (
    in_context(
        "chat: filler", "this, that, some, hand, along, together, alone, by itself, go with, first"
    ),
    in_context("chat: no", "a draw, a deal, threw"),
    in_context("chat: card", "card, cards, one, new card, new cards, another card"),
    in_context("chat: that", "the card, that card, this card, that one, this one"),
    in_context("chat: held", "from hand, from my hand"),
    in_context("chat: stock", "stock, deck, draw pile, stock pile, stockpile, face down, blind"),
    in_context("chat: pile", "pile, discard pile, discards, pile of discards"),
    in_context("chat: discarded", "discard, discarded, last discard, face up, open card"),
    in_context("chat: top", "top, topmost"),
    in_context("chat: table", "table, board, row, asteroid row, comet row"),
    in_context("chat: suite", "suite, suit, system"),
    in_context("chat: inner", "inner"),
    in_context("chat: outer", "outer"),
    in_context("chat: as", "as, for, instead of, in place of"),
    in_context("chat: seat", "seat"),
    in_context("chat: up", "up"),
    in_context("chat: back", "back"),
    in_context("chat: down", "down"),
    in_context("chat: away", "away, out"),
    in_context("chat: end", "end turn, end my turn, end the turn, done"),
    in_context("chat: whole", "whole, entire, full"),
    in_context("chat: house", "house, house move, house rule"),
    in_context("chat: wild", "wild, wildcard, joker, moon wild, wild moon"),
    in_context("chat: wilds", "wilds, wild cards, wildcards, jokers, moon wilds"),
    in_context("chat: moon", "moon"),
    in_context("chat: before a moon", "the moon"),
    in_context("chat: moons", "moons, all moons, all its moons, all of its moons"),
    in_context("chat: planet", "planet"),
    in_context("chat: asteroid", "asteroid"),
    in_context("chat: comet", "comet"),
    in_context("chat: 2", "two, both"),
    in_context("chat: 3", "three"),
    in_context("chat: 4", "four"),
)
_OTHER_NAMES = (
    in_context("chat: luna", "the moon"),
    in_context("chat: ceres", "ceres"),
    in_context("chat: pallas", "pallas"),
    in_context("chat: halley", "haley"),
    in_context("chat: hale-bopp", "bopp, halebopp"),
    in_context("chat: swift-tuttle", "swift, tuttle"),
    in_context("chat: shoemaker-levy", "shoemaker"),
    in_context("chat: planet-x", "x, planetx, planet wild, wild planet"),
    in_context("chat: reverse", "reversal"),
    in_context("chat: lose-moon", "lose the moon"),
)

_Mention: TypeAlias = frozenset[Card]
"""The cards that a word may stand for: one for a name, and several for "a wild"."""

_MOON, _WILD = frozenset(of_kind(Kind.MOON)), frozenset(WILDS)
_SORTS: dict[Meaning, _Mention] = {
    "wild": _WILD,
    "wilds": _WILD,
    "moon": _MOON,
    "moons": _MOON,
    "planet": frozenset(SUITES),
    "asteroid": frozenset(of_kind(Kind.ASTEROID)),
    "comet": frozenset(of_kind(Kind.COMET)),
}
_ROW_OF = {_SORTS["asteroid"]: Row.ASTEROIDS, _SORTS["comet"]: Row.COMETS}
_COUNTS: dict[Meaning, int] = {1: 1, 2: 2, 3: 3, 4: 4, "2": 2, "3": 3, "4": 4}
"""A digit means an int, and may also be a seat. A number in words is only a count."""
_VERB_NAMES = {verb.template.context.removeprefix("chat: ") for verb in _VERBS}
_ANYWHERE = {"and", "from", "held", "card", "that", "aside", "wish"}


class _Player(NamedTuple):
    seat: int


class _HouseName(NamedTuple):
    """A house move's name, or one word of it."""

    words: tuple[str, ...]


@define
class _Request:
    """A reading, sorted by the part that each word plays."""

    verb: str | None = None
    cards: list[_Mention] = Factory(list)
    roles: list[_Mention] = Factory(list)
    """What follows "as" or "for"."""
    owner: int | None = None
    house_name: tuple[str, ...] = ()
    others: set[Meaning] = Factory(set)

    def says_only(self, *allowed: Meaning) -> bool:
        return self.others <= {*_ANYWHERE, *allowed}


@cache
def _vocabulary() -> Vocabulary:
    names = [(Voice(locale)(card), card) for card in CARDS for locale in locales()]
    names += [(name, Card.by_id[id_]) for name, id_ in meanings_in(_OTHER_NAMES)]
    names += Card.by_id.items()
    digits = [(str(digit), digit) for digit in range(5)]
    return Vocabulary([*meanings_in(_VERBS + _OTHER_WORDS), *digits], names)


def meanings(view: View, text: str, names: Sequence[str] | None) -> list[moves.Move]:
    with suppress(NotationError):
        # Move text means that move alone, legal or not. "lay mars" and "take io" only look like it.
        match moves.parse_move(text):
            case moves.Lay(card) if card.row is None:
                pass
            case moves.Take(_, None) if view.phase is Phase.DRAW:
                pass
            case _:
                return []
    listed = view.game.legal_moves(view)
    house = {move.name for move in listed if isinstance(move, moves.HouseMove)}
    parts = [(part, _HouseName(words_in(part))) for n in house for part in (n, *n.split("-"))]
    players = [(name, _Player(seat)) for seat, name in enumerate((names or ())[: view.players])]
    found = [*readings(text, [_vocabulary(), Vocabulary(parts, players)], is_word)]
    if any(is_only(reading, "resign", "game") for reading in found):
        return [moves.Resign()]
    requests = [request for reading in found for request in _request_in(reading)]
    return [move for move in listed if any(_asks_for(each, move, view) for each in requests)]


def _request_in(reading: Sequence[Meaning]) -> Iterator[_Request]:
    """The request, unless the reading has two verbs or two players, or a word left over."""
    request, verbs, owners = _Request(), set(), set()
    reading = [
        _Player(word) if isinstance(word, int) and before in ("seat", "from") else word
        for before, word in pairwise([None, *reading])
    ]
    for before, word, after in zip([None, *reading], reading, [*reading[1:], None], strict=False):
        if word in _VERB_NAMES:
            verbs.add(str(word))
        elif isinstance(word, _Player):
            owners.add(word.seat)
        elif isinstance(word, _HouseName):
            request.house_name += word.words
        elif _leads_to(word, after):
            continue
        elif word == "moons" and before not in _COUNTS:
            request.others.add(word)
        elif word in _SORTS or isinstance(word, Card):
            mention = frozenset([word]) if isinstance(word, Card) else _SORTS[word]
            if before == "as":
                request.roles.append(mention)
            elif isinstance(word, Card) or before in _COUNTS or not mention & {before, after}:
                # In "the comet Halley" there is only one card.
                request.cards += [mention] * _COUNTS.get(before, 2 if word == "wilds" else 1)
        else:
            request.others.add(word)
    if len(verbs) < 2 and len(owners) < 2:
        request.verb, request.owner = min(verbs, default=None), min(owners, default=None)
        yield request


def _leads_to(word: Meaning, after: Meaning) -> bool:
    """Whether `word` only says something of the next one, as in "seat 2" and "as Mars"."""
    if word == "before a moon":
        return after in _MOON
    if after in _SORTS or isinstance(after, Card):
        return word == "as" or word in _COUNTS
    if word == "as":
        return after in ("suite", "inner", "outer")
    return (word == "seat" and isinstance(after, _Player)) or (word, after) == (1, "card")


def _asks_for(request: _Request, move: moves.Move, view: View) -> bool:
    verb, cards = request.verb, request.cards
    if isinstance(move, moves.HouseMove) and request.house_name:
        return _asks_for_house_move(request, move)
    if request.house_name or (verb is None and "aside" in request.others):
        return False
    if isinstance(move, moves.Draw | moves.DrawDiscard):
        return _asks_to_draw(request, move, view)
    if verb is None and "wish" in request.others:
        return False
    if isinstance(move, moves.Replace | moves.Take):
        return _asks_to_pick_up(request, move, view)
    if request.owner is not None:
        return False
    if isinstance(move, moves.Lay | moves.LaySuite):
        return _asks_to_lay(request, move)
    if request.roles:
        return False
    match move:
        case moves.Discard():
            return _asks_to_discard(request, move)
        case moves.Forfeit(card):
            is_named = _name_all(cards, [card]) or cards == [_MOON]
            is_asked = verb in ("forfeit", "drop", None)
            return is_asked and is_named and request.says_only("up", "away", "pile")
        case moves.HouseMove(_, card) if card:
            return verb is None and _name_all(cards, [card]) and request.says_only()
        case moves.Pass():
            is_asked = verb == "pass" or (verb is None and "end" in request.others)
            return is_asked and not cards and request.says_only("end")
        case moves.Deal():
            return verb == "deal" and not cards and request.says_only("away")
    return False


def _asks_to_draw(request: _Request, move: moves.Draw | moves.DrawDiscard, view: View) -> bool:
    others, cards = request.others, request.cards
    verb = request.verb or ("take" if "wish" in others or others == {"card"} else None)
    # "Draw and discard" is two moves.
    if verb not in ("draw", "take", None) or others & {"and", "held"}:
        return False
    if request.roles or request.owner is not None:
        return False
    if isinstance(move, moves.Draw):
        is_blind = verb == "draw" or (verb == "take" and "card" in others and "top" not in others)
        is_asked = "stock" in others or (is_blind and "that" not in others)
        return is_asked and not cards and request.says_only("stock", "top", "up")
    is_pointed_at = bool(verb and others & {"discarded", "top", "that"})
    is_asked = bool(cards) or is_pointed_at or {"from", "pile"} <= others
    is_top = _name_some(cards, view.discards[-1:]) and (bool(verb) or "discarded" not in others)
    return is_asked and is_top and request.says_only("pile", "discarded", "top", "up")


def _asks_to_lay(request: _Request, move: moves.Lay | moves.LaySuite) -> bool:
    verb, cards, roles = request.verb, request.cards, request.roles
    if verb not in ("lay", "play", None) or not (cards or verb == "lay"):
        return False
    if isinstance(move, moves.Lay):
        is_in_row = all(_ROW_OF.get(role) is move.card.row for role in roles)
        is_named = _name_some(cards, [move.card])
        return is_in_row and is_named and request.says_only("down", "away", "table")
    planet, (head, *moons) = move.planet, move.cards
    # "A wild" is Planet X only when it is said to stand for the planet.
    if frozenset([planet]) not in roles:
        cards = [mention - {PLANET_X} if mention == _WILD else mention for mention in cards]
    if "suite" in request.others and cards.count(frozenset([planet])) == 2:
        cards = cards[1:]  # "The Mars suite: Mars, Phobos, Deimos"
    wilds_named = sum(mention <= _WILD and mention != {PLANET_X} for mention in cards)
    return (
        (not cards or any(head in mention for mention in cards))
        and _name_some(cards, [head, *{planet} - {head}, *moons])
        and _name_some(roles, [c for c in (planet, *SUITES[planet]) if c not in move.cards])
        and ("moons" not in request.others or wilds_named == sum(c in MOON_WILDS for c in moons))
        and request.says_only("down", "away", "table", "suite", "whole", "moons", planet.zone)
    )


def _asks_to_pick_up(request: _Request, move: moves.Replace | moves.Take, view: View) -> bool:
    verb, named = request.verb, request.cards + request.roles
    owner = view.seat if move.owner is None else move.owner
    if request.owner is not None:
        is_their_table = request.owner == owner and verb is not None
    else:
        is_their_table = (verb == "steal") == (move.owner is not None)
    if not is_their_table or owner is None:
        return False
    if isinstance(move, moves.Take):
        is_asked = verb in ("take", "steal", None) and not request.roles
        is_named = _name_all(named, [move.card])
        return is_asked and is_named and request.says_only("up", "back", "away", "table")
    if not request.says_only("up", "back", "away", "table", "suite", move.zone):
        return False
    wild, card = move.wild, move.card
    orders: dict[str | None, list[tuple[Card, ...]]] = {
        "replace": [(wild, card), (wild,)],
        "swap": [(wild, card), (wild,), *([] if card in WILDS else [(card, wild), (card,)])],
        "take": [(wild, card)],
        "steal": [(wild, card), (wild,)],
    }
    placing: list[tuple[Card, ...]] = (
        [(card, wild)] if request.roles else [(card,)] * (verb is None)
    )
    orders |= dict.fromkeys(["lay", "play", None], placing)
    # The suite may be named by its planet, as in "the wild in my Mars suite".
    planet = getattr(view.tables[owner], move.zone).planet
    rests = (named[:n] + named[n + 1 :] for n, each in enumerate(named) if each == {planet})
    return any(
        len(mentions) == len(order) and all(map(frozenset.__contains__, mentions, order))
        for mentions in (named, *(rests if verb else ()))
        for order in orders.get(verb, ())
    )


def _asks_to_discard(request: _Request, move: moves.Discard) -> bool:
    verb, cards = request.verb, request.cards
    # "Lay Ceres and discard" is two moves.
    is_onto_pile = bool(request.others & {"pile", "discarded"}) and "and" not in request.others
    is_asked = (
        verb in ("discard", "drop")
        or (verb is None and "discarded" not in request.others)
        or (verb in ("lay", "play") and is_onto_pile)
        or (verb == "play" and move.card.kind is Kind.ACTION)
    )
    played = [move.card, move.moon] if move.moon else [move.card]
    is_named = _name_all(cards, played) or (verb == "discard" and not cards and not move.moon)
    return is_asked and is_named and request.says_only("away", "pile", "discarded", "end")


def _asks_for_house_move(request: _Request, move: moves.HouseMove) -> bool:
    played = [move.card] if move.card else []
    # "Take from the pile" and "take a card of the pile" do not ask for take-pile.
    allowed = {"house", "whole", "aside", "wish", "and", *(("card", "away") if played else ())}
    return (
        request.house_name == words_in(move.name)
        and request.verb in ("play", None)
        and (request.owner, request.roles) == (None, [])
        and _name_some(request.cards, played)
        and request.others <= allowed
    )


def _name_some(mentions: Sequence[_Mention], cards: Collection[Card]) -> bool:
    """Whether each mention is of a different one of `cards`."""
    left = [*cards]
    for mention in sorted(mentions, key=len):
        if (card := next((card for card in left if card in mention), None)) is None:
            return False
        left.remove(card)
    return True


def _name_all(mentions: Sequence[_Mention], cards: Collection[Card]) -> bool:
    return len(mentions) == len(cards) and _name_some(mentions, cards)
