"""The rulebook, from the deal to the discard. `_scoring.py` goes on from the end of a round."""

from collections.abc import Callable, Sequence
from functools import lru_cache
from typing import Any

from attrs import evolve

from boardrules.core import speech
from boardrules.core.annotations import exact_rules
from boardrules.core.errors import IllegalMove
from boardrules.core.phrases import phrase
from boardrules.core.shuffle import shuffled
from boardrules.core.values import put
from boardrules.core.variants import STANDARD, Variant
from ._cards import (
    CARDS,
    LOSE_MOON,
    MOON_WILDS,
    PLANETS,
    REVERSE,
    WILDS,
    Card,
    Kind,
    Row,
    Zone,
    of_kind,
)
from ._house import transfers_of
from ._moves import (
    MOVE_TAGS,
    Deal,
    Discard,
    Draw,
    DrawDiscard,
    Forfeit,
    HouseMove,
    Lay,
    LaySuite,
    Move,
    Pass,
    Replace,
    Resign,
    Take,
)
from ._options import REMOVED_IN_SOLITAIRE, Rules, check_players
from ._refusals import place_name, refuse
from ._scoring import STOCK_EXHAUSTED, end_round, end_unscored, outcome_of_resigning, with_resigned
from ._state import (
    DEAL,
    DRAW,
    FORFEIT,
    PLAY,
    TURN_OF,
    Draft,
    Match,
    Phase,
    State,
    draft_of,
    new_match,
    next_round,
)
from ._table import (
    DISCARDS,
    MOONS,
    NO_CARDS,
    NOTHING_LAID,
    PILE_OF,
    RECIPES,
    SLOT,
    STOCK,
    Pile,
    Place,
    Transfer,
    cards_in,
    deck_of,
    in_order,
    is_full,
    joined,
    moons_in,
    pile,
    replacements,
    settled,
    suite_place,
    to_places,
    without,
)
from ._views import view_of

# How a game and a round begin.


def first_state(players: int, seed: int, rules: Rules) -> State:
    check_players(players, exact_rules(rules, Rules, "planetaire"))
    out = REMOVED_IN_SOLITAIRE if players == 1 else 0
    removed = in_order(shuffled(deck_of(rules), seed, "removed", first=out))
    return _dealt(new_match(rules, players, seed, removed), STANDARD)


def deal(state: State, move: Deal, seat: int) -> State:
    return _dealt(next_round(state._match), state.variant)


def _dealt(match: Match, variant: Variant) -> State:
    players, each = match.players, match.rules.hand_size - 1
    deck = without(deck_of(match.rules), match.removed)
    stock = bytes(shuffled(deck, match.seed, f"deal {match.round}"))
    hands, phantom = [NO_CARDS] * players, NO_CARDS
    for seat in match.playing:
        hands[seat], stock = in_order(stock[:each]), stock[each:]
    if players == 1:
        phantom, stock = in_order(stock[:each]), stock[each:]
    return State(
        match=match,
        phase=DRAW,
        to_move=TURN_OF[match.opener],
        turn=0,
        direction=1,
        hands=tuple(hands),
        known=(NO_CARDS,) * players,
        tables=(to_places(NOTHING_LAID, match.rules),) * players,
        stock=stock,
        discards=NO_CARDS,
        reshuffled=NO_CARDS,
        phantom=phantom,
        debts=(0,) * players,
        just_forfeited=False,
        variant=variant,
    )


# Cards entering and leaving a hand in front of everyone.


def _play_from_hand(draft: Draft, seat: int, card: Card) -> None:
    hands, known, played = [*draft._hands], draft._known[seat], PILE_OF[card.index]
    if card.index not in hands[seat]:
        raise refuse("not_in_hand", card=card)
    hands[seat] = hands[seat].replace(played, NO_CARDS, 1)
    draft._hands = tuple(hands)
    # Of two copies, onlookers must assume that the one they knew of has gone.
    if card.index in known:
        draft._known = put(draft._known, seat, known.replace(played, NO_CARDS, 1))


def _play_all_from_hand(draft: Draft, seat: int, cards: Pile) -> None:
    hand = draft._hands[seat]
    left = without(hand, cards)
    if len(left) + len(cards) != len(hand):
        lacking = without(cards, hand)[0]
        card, needed, held = CARDS[lacking], cards.count(lacking), hand.count(lacking)
        if held:
            raise refuse("too_few_copies", card=card, needed=needed, held=held)
        raise refuse("not_in_hand", card=card)
    draft._hands = put(draft._hands, seat, left)
    draft._known = put(draft._known, seat, without(draft._known[seat], cards))


def _pick_up(draft: Draft, seat: int, cards: Pile) -> None:
    hands, known = [*draft._hands], [*draft._known]
    hands[seat] = joined(hands[seat], cards)
    known[seat] = joined(known[seat], cards) if known[seat] else cards
    draft._hands, draft._known = tuple(hands), tuple(known)


# How a turn begins.


def _begin_turn(draft: Draft, seat: int, moon_demanded: bool = False) -> None:
    match = draft._match
    if match.players == 1 and not draft._stock:
        end_unscored(draft, STOCK_EXHAUSTED)
        return
    while seat in match.resigned:
        seat = (seat + draft._direction) % match.players
    draft._to_move = TURN_OF[seat]
    if moon_demanded and match.rules.moon_debt:
        draft._debts = put(draft._debts, seat, draft._debts[seat] + 1)
    draft._phase = first_phase(draft._hands[seat], moon_demanded or draft._debts[seat], match.rules)


def first_phase(hand: Pile, moons_due: int, rules: Rules) -> Phase:
    """A moon that is due is forfeited first. Then the player draws, unless their hand is full."""
    if moons_due and moons_in(hand):
        return FORFEIT
    return DRAW if len(hand) < rules.hand_size else PLAY


# Step 1 of a turn: forfeiting a moon, and drawing.


_ACTIONS = pile(of_kind(Kind.ACTION))


def _check_moon(card: Card) -> None:
    if card.index not in MOONS:
        raise refuse("not_a_moon", card=card)


def forfeit(state: State, move: Forfeit, seat: int) -> State:
    _check_moon(move.card)
    draft = draft_of(state)
    _play_from_hand(draft, seat, move.card)
    draft._discards += PILE_OF[move.card.index]
    if draft._debts[seat]:
        draft._debts = put(draft._debts, seat, draft._debts[seat] - 1)
    draft._phase = first_phase(draft._hands[seat], 0, draft._match.rules)
    draft._just_forfeited = draft._phase is DRAW
    return draft.finish()


def draw(state: State, move: Draw, seat: int) -> State:
    return _fill_hand(draft_of(state), seat)


def draw_discard(state: State, move: DrawDiscard, seat: int) -> State:
    if code := discard_barred(state):
        if code in ("discard_draw_off", "no_discard"):
            raise refuse(code)
        raise refuse(code, card=CARDS[state._discards[-1]])
    draft = draft_of(state)
    _pick_up(draft, seat, state._discards[-1:])
    draft._discards = state._discards[:-1]
    return _fill_hand(draft, seat)


def discard_barred(state: State) -> str | None:
    """The code of the rule that bars taking the top discard, if one does."""
    if not state._match.rules.draw_from_discard:
        return "discard_draw_off"
    if not state._discards:
        return "no_discard"
    if state._discards[-1] in _ACTIONS:
        return "discard_is_action"
    return "discard_is_forfeit" if state._just_forfeited else None


def _fill_hand(draft: Draft, seat: int) -> State:
    if needed := draft._match.rules.hand_size - len(draft._hands[seat]):
        if needed > len(draft._stock):
            _reshuffle(draft)
        hands = [*draft._hands]
        hands[seat] = joined(hands[seat], draft._stock[:needed])
        draft._hands, draft._stock = tuple(hands), draft._stock[needed:]
    draft._phase = PLAY
    draft._just_forfeited = False
    return draft.finish()


def _reshuffle(draft: Draft) -> bool:
    """Put any discards but the top one under a stock that is about to run out. Not in solitaire."""
    match = draft._match
    if len(draft._discards) < 2 or match.players == 1:
        return False
    draft._reshuffled = in_order(draft._discards[:-1])
    purpose = f"reshuffle {match.round} {draft._turn}"
    draft._stock += bytes(shuffled(draft._reshuffled, match.seed, purpose))
    draft._discards = draft._discards[-1:]
    return True


# Why cards are not a suite, and which suites solitaire allows.


def check_suite(planet: Card, cards: Sequence[Card]) -> Zone:
    """Refuse `cards` unless they are `planet`'s whole suite, and say where it lies."""
    if planet.zone is None:
        raise refuse("not_a_planet", card=planet)
    recipe = RECIPES[planet.index]
    moons = [card for card in cards if card not in recipe.leads]
    for card in moons:
        if card not in MOON_WILDS:
            if card not in recipe.moons:
                raise refuse("suite_wrong_card", planet=planet, card=card)
            if moons.count(card) > 1:
                raise refuse("suite_repeats_moon", card=card)
    if len(cards) - len(moons) != 1:
        raise refuse("suite_needs_planet", planet=planet, cards=recipe.leads)
    has, needs = len(moons), len(recipe.moons)
    if has < needs:
        missing = recipe.lacking(moons)
        raise refuse("suite_too_short", planet=planet, needs=needs, has=has, missing=missing)
    if has > needs:
        raise refuse("suite_too_long", planet=planet, needs=needs, has=has, extra=has - needs)
    return planet.zone


def due_before(planet: Card, tour: Sequence[Card]) -> Card | None:
    """In solitaire, the planet that must be toured before `planet` may be laid."""
    if planet in tour:
        return None
    due = next(each for each in PLANETS if each.zone is planet.zone and each not in tour)
    return None if due is planet else due


# Step 2 of a turn: laying cards and picking them up.


def lay(state: State, move: Lay, seat: int) -> State:
    card = move.card
    if card.row is None:
        raise refuse("not_layable", card=card)
    draft = draft_of(state)
    _play_from_hand(draft, seat, card)
    row = draft._tables[seat][SLOT[card.row]]
    if not row.is_open:
        raise refuse("row_full", row=card.row, limit=row.size, card=card)
    return _put_down(draft, seat, _with_card(row, row.cards, card))


def lay_suite(state: State, move: LaySuite, seat: int) -> State:
    zone, cards = _checked_suite(move.planet.index, pile(move.cards))
    draft = draft_of(state)
    _play_all_from_hand(draft, seat, cards)
    check_zone_takes(state, seat, zone, move.planet)
    if old_suite := draft._tables[seat][SLOT[zone]].cards:
        _pick_up(draft, seat, old_suite)
    return _put_down(draft, seat, suite_place(zone, move.planet, cards, cards))


@lru_cache(maxsize=4096)
def _checked_suite(planet: int, cards: Pile) -> tuple[Zone, Pile]:
    return check_suite(CARDS[planet], cards_in(cards)), in_order(cards)


def check_zone_takes(state: State, seat: int, zone: Zone, planet: Card) -> None:
    """Refuse any suite of `planet` now, whatever its cards."""
    if state._match.players == 1 and (due := due_before(planet, state._match.tours[seat])):
        raise refuse("suite_out_of_order", planet=planet, next=due)
    if not state._tables[seat][SLOT[zone]].is_open:
        raise refuse("suite_just_laid", zone=zone)


def replace(state: State, move: Replace, seat: int) -> State:
    zone, wild, card, owner = move.zone, move.wild, move.card, _owner(state, move, seat)
    suite = state._tables[owner][SLOT[zone]]
    if suite.planet is None:
        raise refuse("no_suite", zone=zone, **_whose(move))
    if not suite.is_open:
        raise refuse("suite_just_laid", zone=zone)
    _check_loose_wild(suite, wild, move)
    options = replacements(suite.planet, suite.faces, wild)
    if card not in options:
        raise refuse("bad_replacement", wild=wild, card=card, options=options)
    draft = draft_of(state)
    _play_from_hand(draft, seat, card)
    _pick_up(draft, seat, PILE_OF[wild.index])
    return _put_down(
        draft, owner, _with_card(suite, without(suite.cards, PILE_OF[wild.index]), card)
    )


def take(state: State, move: Take, seat: int) -> State:
    wild, owner = move.card, _owner(state, move, seat)
    if wild.row is None and wild in WILDS:
        raise _not_on_table(wild, tuple(Row), move)
    if wild.row is None:
        raise refuse("not_a_wild", card=wild)
    row = state._tables[owner][SLOT[wild.row]]
    _check_loose_wild(row, wild, move)
    draft, taken = draft_of(state), PILE_OF[wild.index]
    _pick_up(draft, seat, taken)
    return _put_down(draft, owner, row.holding(without(row.cards, taken), row.fresh))


def _owner(state: State, move: Replace | Take, seat: int) -> int:
    """The seat from whose table the move takes its wild."""
    if move.owner is None:
        return seat
    if not state._match.rules.steal_wilds:
        raise refuse("steal_off")
    if move.owner == seat:
        raise refuse("own_table", owner=seat)
    if move.owner >= state._match.players:
        raise refuse("no_such_table", owner=move.owner, last=state._match.players - 1)
    _check_playing(state, move.owner)
    return move.owner


def _check_loose_wild(where: Place, card: Card, move: Replace | Take) -> None:
    if card not in WILDS:
        raise refuse("not_a_wild", card=card)
    if card.index not in where.cards:
        raise _not_on_table(card, (where.area,), move)
    if where.cards.count(card.index) == where.fresh.count(card.index):
        raise refuse("wild_just_laid", card=card)


def _not_on_table(card: Card, areas: tuple[Zone | Row, ...], move: Replace | Take) -> IllegalMove:
    return refuse("not_on_table", card=card, place=place_name(areas), areas=areas, **_whose(move))


def _whose(move: Replace | Take) -> dict[str, int]:
    return {} if move.owner is None else {"owner": move.owner}


def _with_card(where: Place, others: Pile, card: Card) -> Place:
    """A wild that is put down is fresh, and so stays until the turn ends."""
    added = PILE_OF[card.index]
    fresh = where.fresh + (added if card in MOON_WILDS else NO_CARDS)
    return where.holding(joined(others, added), in_order(fresh))


def _put_down(draft: Draft, owner: int, changed: Place) -> State:
    """Filling a table goes out."""
    table = put(draft._tables[owner], SLOT[changed.area], changed)
    draft._tables = put(draft._tables, owner, table)
    if is_full(table):
        end_round(draft, went_out=owner)
    return draft.finish()


# Step 3 of a turn: discarding, and what the action cards do.


def discard(state: State, move: Discard, seat: int) -> State:
    card, moon = move.card, move.moon
    if moon:
        if card is not LOSE_MOON:
            raise refuse("only_lose_moon_takes_moon", card=card, lose_moon=LOSE_MOON)
        _check_moon(moon)
    draft = draft_of(state)
    _play_from_hand(draft, seat, card)
    draft._discards += PILE_OF[card.index]
    if moon:
        _play_from_hand(draft, seat, moon)
        draft._discards += PILE_OF[moon.index]
    return _end_turn(draft, seat, moon or card)


def pass_(state: State, move: Pass, seat: int) -> State:
    if state._hands[seat]:
        raise refuse("hand_not_empty")
    return _end_turn(draft_of(state), seat, None)


def _end_turn(draft: Draft, seat: int, on_top: Card | None) -> State:
    match, table = draft._match, draft._tables[seat]
    if match.rules.steal_wilds:
        draft._tables = tuple(map(settled, draft._tables))
    elif (at_rest := settled(table)) is not table:
        draft._tables = put(draft._tables, seat, at_rest)
    draft._turn += 1
    if draft._turn == match.rules.max_turns:
        end_round(draft, went_out=None)
    elif on_top is REVERSE:
        draft._direction = -1 if draft._direction == 1 else 1
        _begin_turn(draft, seat)
    elif match.players == 1:
        draft._phantom = joined(draft._phantom, draft._stock[:1])
        draft._stock = draft._stock[1:]
        _begin_turn(draft, seat)
    else:
        _begin_turn(draft, (seat + draft._direction) % match.players, on_top is LOSE_MOON)
    return draft.finish()


# A variant's house move, which stands in for step 1 or step 3.


def house_move(state: State, move: HouseMove, seat: int) -> State:
    draft = draft_of(state)
    carry_out(draft, move, seat)
    if state._phase is PLAY:
        return _end_turn(draft, seat, None)
    draft._phase, draft._just_forfeited = PLAY, False
    return draft.finish()


def carry_out(draft: Draft, move: HouseMove, seat: int) -> list[Transfer | tuple[Card, ...]]:
    """Make the move's transfers. It gives those made, and the cards of any reshuffle among them."""
    transfers = transfers_of(view_of(draft, seat), move)
    if move.card and move.card.index not in draft._known[seat]:
        shown = joined(draft._known[seat], PILE_OF[move.card.index])
        draft._known = put(draft._known, seat, shown)
    done: list[Transfer | tuple[Card, ...]] = []
    for transfer in transfers:
        if transfer.source == STOCK and not draft._stock and _reshuffle(draft):
            done.append(cards_in(draft._reshuffled))
        if card := _lift(draft, transfer, seat):
            _drop(draft, transfer, card)
            done.append(evolve(transfer, card=CARDS[card[0]]))
    return done


def _lift(draft: Draft, transfer: Transfer, seat: int) -> Pile:
    """Take the transfer's card from its source. An empty stock gives none."""
    if transfer.card is None:
        card, draft._stock = draft._stock[:1], draft._stock[1:]
        return card
    card = PILE_OF[transfer.card.index]
    if transfer.source == DISCARDS:
        under, _, over = draft._discards.rpartition(card)
        draft._discards = under + over
    else:
        _play_from_hand(draft, seat, transfer.card)
    return card


def _drop(draft: Draft, transfer: Transfer, card: Pile) -> None:
    owner = transfer.target.seat
    if owner is None:
        draft._discards += card
    elif transfer.source == STOCK:
        draft._hands = put(draft._hands, owner, joined(draft._hands[owner], card))
    else:
        _pick_up(draft, owner, card)


# Resigning, at any time.


def resign(state: State, move: Resign, seat: int) -> State:
    """The seat's cards lie where they are until the next deal, and play passes it over."""
    _check_playing(state, seat)
    draft = draft_of(state)
    draft._match = with_resigned(state._match, [seat])
    if outcome := outcome_of_resigning(draft._match):
        end_unscored(draft, outcome)
    elif state._phase is DEAL:
        draft._to_move = TURN_OF[draft._match.opener]
    elif seat in state._to_move:
        draft._tables, draft._just_forfeited = tuple(map(settled, draft._tables)), False
        _begin_turn(draft, seat)
    return draft.finish()


def _check_playing(state: State, seat: int) -> None:
    if seat in state._match.resigned:
        raise speech.refuse("already_resigned", seat=seat)


# Each move has its rule, and the phases in which it may be played.


_RULES: dict[type, tuple[tuple[Phase, ...], Callable[[State, Any, int], State]]] = {
    Forfeit: ((FORFEIT,), forfeit),
    Draw: ((DRAW,), draw),
    DrawDiscard: ((DRAW,), draw_discard),
    Lay: ((PLAY,), lay),
    LaySuite: ((PLAY,), lay_suite),
    Replace: ((PLAY,), replace),
    Take: ((PLAY,), take),
    Discard: ((PLAY,), discard),
    Pass: ((PLAY,), pass_),
    Deal: ((DEAL,), deal),
    HouseMove: ((DRAW, PLAY), house_move),
    Resign: ((FORFEIT, DRAW, PLAY, DEAL), resign),
}

_EXPECTED = {
    FORFEIT: phrase("first forfeit a moon or a moon wild"),
    DRAW: phrase("first draw"),
    PLAY: phrase("lay cards, pick them up, or discard to end your turn"),
    DEAL: phrase("the round is over, so deal the next"),
}
_ALLOWED = {
    phase: tuple(tag for tag, kind in MOVE_TAGS.items() if _RULES[kind][0] == (phase,))
    for phase in _EXPECTED
}


def apply_move(state: State, move: Move, seat: int) -> State:
    phases, rule = _RULES[type(move)]
    if state._phase not in phases:
        now = state._phase
        raise refuse("wrong_phase", phase=now, expected=_EXPECTED[now], allowed=_ALLOWED[now])
    after = rule(state, move, seat)
    if state.variant.changes_moves and rule is not resign:
        state.variant.check_move(view_of(state, seat), move)
    return after
