"""Both games, each with one fault planted. `PLANTED` names the checks that may report each."""

import random
from itertools import count

from attrs import evolve, fields

import boardrules as br
from boardrules import planetaire, rakieta
from tests.patching import patched, unpatched

P, R = unpatched(br.get_game("planetaire")), unpatched(br.get_game("rakieta"))
PLANTED = {}


def plant(name, checks, make):
    PLANTED[name] = (make, checks.split())


def planted(name):
    """A context in which the game, whose name comes first in `name`, has this fault."""
    make, _ = PLANTED[name]
    return patched(br.get_game(name.split()[0]), **make())


def after(game, kind, change):
    """A fault by which a move of this kind leads to `change(before, after)`."""

    def apply(state, move, seat):
        result = game.apply(state, move, seat)
        return change(state, result) if isinstance(move, kind) else result

    return lambda: {"apply": apply}


def viewing(game, when, **leaks):
    def observe(state, seat):
        view = game.observe(state, seat)
        return evolve(view, **{k: leak(state) for k, leak in leaks.items()}) if when(view) else view

    return lambda: {"observe": observe}


def listing(game, change):
    return lambda: {"legal_moves": lambda s, seat: change(game.legal_moves(s, seat))}


def telling(game, change):
    def events(before, move, seat, result):
        return tuple(change(event, result) for event in game.step(before, move, seat)[1])

    return lambda: {"events": events}


def ending(game, change):
    return lambda: {"outcome": lambda s: game.outcome(s) and change(game.outcome(s), s)}


def refusing(game, kind):
    def refuse(before, result):
        raise br.IllegalMove("No.", "no")

    return after(game, kind, refuse)


def accepting(game, kind):
    def apply(state, move, seat):
        is_forgiven = isinstance(move, kind) and game.why_illegal(state, move, seat)
        return state if is_forgiven else game.apply(state, move, seat)

    return lambda: {"apply": apply}


def truthful(game, when=lambda view: True, keep=lambda truth, honest: truth):
    """The resampler peeks at the state from which the view was made."""

    def make():
        seen = {}

        def observe(state, seat):
            view = game.observe(state, seat)
            seen[view] = state
            return view

        def resample(view, seed):
            honest = game.resample(view, seed=seed)
            return keep(seen[view], honest) if view in seen and when(view) else honest

        return {"observe": observe, "resample": resample}

    return make


def mutate(before, result):
    for field in fields(type(before)):
        object.__setattr__(before, field.name, getattr(result, field.name))
    return result


def use_generator(before, result):
    random.random()
    return result


def in_phase(phase):
    return lambda view: view.phase == phase


def without(kind):
    return lambda moves: tuple(move for move in moves if not isinstance(move, kind))


def losers(outcome, state):
    seats = range(len(br.score(state)))
    return evolve(outcome, winners=tuple(seat for seat in seats if seat not in outcome.winners))


def restart(game):
    def again(before, result):
        view = game.observe(result, None)
        return game.new_game(view.players, seed=1, rules=view.rules) if view.outcome else result

    return after(game, game.move_type, again)


for game, common, rare, phases in [
    (P, planetaire.Discard, planetaire.Replace, ("draw", "play", "forfeit")),
    (R, rakieta.Write, rakieta.Confront, ("choose", "write")),
]:
    for name, checks, make in [
        ("refuses a listed move", "listing", refusing(game, rare)),
        ("accepts any move", "listing", accepting(game, game.move_type)),
        ("mutates its input", "purity", after(game, common, mutate)),
        ("uses the global generator", "purity", after(game, rare, use_generator)),
        ("crashes", "crash", after(game, rare, lambda before, result: [][0])),
        (
            "crashes at a resignation",
            "crash",
            after(game, type(game.resignation), lambda *_: 1 / 0),
        ),
        ("ignores moves", "endless", after(game, common, lambda before, result: before)),
        ("starts again at its end", "score endless crash", restart(game)),
        ("lets the losers win", "outcome", ending(game, losers)),
        ("resamples the truth", "resample", truthful(game)),
        *[
            (f"resamples the truth in {phase}", "resample", truthful(game, in_phase(phase)))
            for phase in phases
        ],
        (
            "resamples with one seed",
            "resample",
            lambda g=game: {"resample": lambda view, seed: g.resample(view, seed=7)},
        ),
        (
            "resamples with a counter",
            "resample",
            lambda g=game: {"resample": lambda v, _, n=count(): g.resample(v, seed=next(n))},  # noqa: B008
        ),
        (
            "adds up wrongly",
            "score",
            lambda g=game: {"score": lambda s: tuple(2 * each for each in g.score(s))},
        ),
        (
            "misreads move text",
            "text",
            lambda g=game: {"parse_move": lambda text: g.parse_move(text.rsplit(" ", 1)[0])},
        ),
    ]:
        plant(f"{game.name} {name}", checks, make)


def all_hands(state):
    return tuple(P.observe(state, seat).hand for seat in range(len(P.score(state))))


def stock(state):
    return tuple(map(planetaire.card, br.to_data(state)["data"]["stock"]))


def lose_card(before, result):
    return evolve(result, stock=result._stock[1:])


def lose_reshuffled(before, result):
    return lose_card(before, result) if len(result._stock) > len(before._stock) else result


def show_draw(event, result):
    if not isinstance(event, planetaire.Drew):
        return event
    return planetaire.PickedUp(seat=event.seat, cards=event.cards)


def show_order(event, result):
    return evolve(event, cards=stock(result)) if isinstance(event, planetaire.Reshuffled) else event


def forget_direction():
    saved, save, restore = P.snapshot
    return {"snapshot": (saved, lambda state: evolve(save(state), direction=1), restore)}


def peeking_refusal():
    def apply(state, move, seat):
        if refusal := P.why_illegal(state, move, seat):
            raise br.IllegalMove(str(refusal), refusal.code, {"next": str(stock(state)[:1])})
        return P.apply(state, move, seat)

    return {"apply": apply}


LEAK = "view_leak resample"
for name, checks, make in [
    ("loses a card", "invariant", after(P, planetaire.Discard, lose_card)),
    ("loses a card on a take", "invariant", after(P, planetaire.Take, lose_card)),
    ("loses a card in a reshuffle", "invariant", after(P, planetaire.Draw, lose_reshuffled)),
    (
        "loses a card when play goes on after a resignation",
        "invariant",
        after(P, planetaire.Draw, lambda b, s: lose_card(b, s) if b._match.resigned else s),
    ),
    ("is stuck at a forfeit", "stuck", listing(P, without(planetaire.Forfeit))),
    ("is stuck after a round", "stuck", listing(P, without(planetaire.Deal))),
    ("does not list replace", "listing", listing(P, without(planetaire.Replace))),
    ("does not list take", "listing", listing(P, without(planetaire.Take))),
    ("does not list suites", "listing", listing(P, without(planetaire.LaySuite))),
    ("lists pass", "listing", listing(P, lambda moves: (*moves, planetaire.Pass()))),
    ("lists a move twice", "listing", listing(P, lambda moves: moves + moves[:1])),
    ("accepts any pass", "listing", accepting(P, planetaire.Pass)),
    ("shows all hands", LEAK, viewing(P, lambda view: True, known=all_hands)),
    *[
        (f"shows all hands in {phase}", LEAK, viewing(P, in_phase(phase), known=all_hands))
        for phase in ("draw", "play", "forfeit")
    ],
    (
        "shows all hands to one who forfeits",
        LEAK,
        viewing(P, lambda v: v.phase == "forfeit" and v.seat in v.to_move, known=all_hands),
    ),
    (
        "shows all hands at the start",
        LEAK,
        viewing(P, lambda v: (v.round, v.turn, v.phase) == (0, 0, "draw"), known=all_hands),
    ),
    (
        "shows a hand to spectators",
        LEAK,
        viewing(P, lambda view: view.seat is None, hand=lambda state: all_hands(state)[0]),
    ),
    ("shows the stock", LEAK, viewing(P, in_phase("deal"), reshuffled=stock)),
    ("tells everyone the cards drawn", "event_leak", telling(P, show_draw)),
    ("tells the order of a reshuffle", "event_leak", telling(P, show_order)),
    ("tells the next card in a refusal", "refusal_leak", peeking_refusal),
    (
        "resamples only the stock",
        "resample",
        truthful(P, keep=lambda s, _: evolve(s, match=evolve(s._match, seed=_._match.seed))),
    ),
    ("saves no direction", "json", forget_direction),
    (
        "inverts the winners at a cap",
        "outcome",
        ending(P, lambda outcome, state: losers(outcome, state) if outcome.capped else outcome),
    ),
]:
    plant(f"planetaire {name}", checks, make)


def all_sheets(state):
    return tuple(R.observe(state, seat).sheet for seat in range(len(R.score(state))))


def leaders_card(state):
    return R.observe(state, R.observe(state, None).leader).card


def show_word(event, result):
    if not isinstance(event, rakieta.Wrote):
        return event
    return rakieta.CategoryChosen(seat=event.seat, category=event.text)


def lower_answers():
    saved, save, restore = R.snapshot

    def lowered(state):
        sheets = tuple(tuple(map(str.lower, sheet)) for sheet in all_sheets(state))
        return evolve(save(state), sheets=sheets)

    return {"snapshot": (saved, lowered, restore)}


for name, checks, make in [
    (
        "loses a card",
        "invariant",
        after(R, rakieta.Done, lambda _, s: evolve(s, cards=s._cards.popped())),
    ),
    ("is stuck at a full sheet", "stuck listing", listing(R, without(rakieta.Done))),
    ("is stuck at the verdict", "stuck", listing(R, without(rakieta.Confront))),
    ("does not list a category", "listing", listing(R, lambda m: m[:1] if len(m) == 2 else m)),
    ("shows the sheets", LEAK, viewing(R, in_phase("write"), sheets=all_sheets)),
    ("shows the leader's card", LEAK, viewing(R, in_phase("choose"), card=leaders_card)),
    ("tells everyone each word", "event_leak", telling(R, show_word)),
    ("saves answers in lower case", "json", lower_answers),
]:
    plant(f"rakieta {name}", checks, make)
