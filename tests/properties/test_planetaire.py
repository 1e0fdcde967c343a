"""Planetaire's rules, worked out afresh from views and saves."""

from collections import Counter

import pytest
from hypothesis import given
from hypothesis import strategies as st

import boardrules as br
from boardrules import planetaire as p
from boardrules import testing
from tests.properties.search import first, is_moon, last_state, steps, viewers


def deck_of(rules):
    return Counter({card: rules.copies.get(card.id, card.copies) for card in p.CARDS})


def saved_cards(state, pile):
    return [p.card(id) for id in br.to_data(state)["data"][pile]]


def hands(state):
    return [br.observe(state, seat).hand for seat in range(len(br.score(state)))]


def value(cards):
    return sum(card.value for card in cards)


def check_cards(state):
    view = br.observe(state, None)
    hidden = view.stock_size + view.phantom_size + (9 if view.players == 1 else 0)
    shown = Counter(sum([*hands(state), *(table.cards for table in view.tables)], view.discards))
    assert shown <= deck_of(view.rules)
    assert shown.total() + hidden == deck_of(view.rules).total()
    for table in view.tables:
        assert len(table.asteroids) <= view.rules.asteroids
        assert len(table.comets) <= view.rules.comets
        for zone, suite in zip(p.Zone, (table.inner, table.outer), strict=True):
            assert not suite or suite.planet.zone is zone
            assert not suite or len(suite.cards) == 1 + len(p.SUITES[suite.planet])
    return shown


def check_round(before, after):
    """The round that the move from `before` to `after` ended."""
    tours, view = br.observe(before, None).tours, br.observe(after, None)
    result, seats = view.scoresheet[-1], range(view.players)
    for seat in seats:
        side = [other for other in seats if other % 2 == seat % 2] if view.rules.teams else [seat]
        new, points = {}, 0
        for member in side:
            table = view.tables[member]
            points += value(table.asteroids + table.comets)
            is_out = member == result.went_out
            points += view.rules.going_out_bonus if is_out else -value(hands(after)[member])
            for suite in table.suites:
                if suite.planet not in tours[seat]:
                    worth = view.rules.planet_multiplier * suite.cards[0].value
                    worth += value(suite.cards[1:])
                    new[suite.planet] = max(worth, new.get(suite.planet, 0))
        assert result.points[seat] == (points + sum(new.values()) if view.players > 1 else 0)
        assert set(view.tours[seat]) == {*tours[seat], *new}
        lines = [line for each in view.scoresheet for line in each.lines if line.seat in side]
        assert sum(line.points for line in lines) == br.score(after)[seat]


def check_winners(state):
    view = br.observe(state, None)
    most = max(map(len, view.tours))
    goal = view.rules.planets_to_win
    leaders = [seat for seat, tour in enumerate(view.tours) if len(tour) >= min(most, goal)]
    best = max(view.scores[seat] for seat in leaders)
    winners = tuple(seat for seat in leaders if view.scores[seat] == best)
    assert br.winners(state) == (() if view.players == 1 and most < goal else winners)
    assert view.outcome.capped == (most < goal and len(view.scoresheet) == view.rules.max_rounds)


def check_rounds_and_winners(record):
    for before, _, _, after, _ in steps(record):
        if len(br.scoresheet(after)) > len(br.scoresheet(before)):
            check_round(before, after)
        if br.is_over(after):
            check_winners(after)


@given(testing.records("planetaire"))
def test_any_options_deal_their_own_deck_and_tables_keep_their_limits(record):
    for state in br.replay(record):
        shown = check_cards(state)
    hidden = [card for pile in ("stock", "phantom", "removed") for card in saved_cards(state, pile)]
    assert shown + Counter(hidden) == deck_of(br.observe(state, None).rules)


@given(testing.records("planetaire", finished=True))
def test_rounds_score_and_games_are_won_by_the_rules(record):
    check_rounds_and_winners(record)


def last_view(record):
    return br.observe(last_state(record), None)


def lines_of(view):
    return [(result, line) for result in view.scoresheet for line in result.lines]


def went_out_with_a_giant(view):
    return any(
        line.seat == result.went_out and line.planet and len(p.SUITES[line.planet]) == 4
        for result, line in lines_of(view)
    )


def has_line(reason, test):
    return lambda view: any(line.reason == reason and test(line) for _, line in lines_of(view))


def ended(reason, winners):
    return lambda view: (view.outcome.reason, len(view.outcome.winners)) == (reason, winners)


USUAL = p.Rules()
THIN_STOCK = p.Rules(hand_size=15, max_rounds=2)
BRIEF = st.builds(p.Rules, max_turns=st.integers(1, 3), max_rounds=st.integers(1, 2))
GOALS = {
    "going out with a giant": (2, USUAL, went_out_with_a_giant),
    "a grand tour": (3, USUAL, ended("grand_tour", 1)),
    "a team's grand tour": (4, p.Rules(teams=True), ended("grand_tour", 2)),
    "a win with fewer points": (
        2,
        USUAL,
        lambda view: view.scores[view.outcome.winners[0]] < max(view.scores),
    ),
    "solitaire won": (1, USUAL, ended("grand_tour", 1)),
    "solitaire lost": (1, USUAL, ended("stock_exhausted", 0)),
    "solitaire capped": (1, BRIEF, ended("max_rounds", 0)),
    "the turn cap": (2, BRIEF, lambda view: view.scoresheet[0].capped),
    "the round cap": (2, BRIEF, ended("max_rounds", 1)),
    "a shared win": (4, BRIEF, ended("max_rounds", 2)),
    "a Retro-Tour for nothing": (2, USUAL, has_line("retro_tour", lambda line: not line.points)),
    "partners laying one planet": (4, p.Rules(teams=True), has_line("partner_scored", bool)),
    "planet-x as a planet": (
        2,
        USUAL,
        has_line("new_suite", lambda line: p.card("planet-x") in line.cards),
    ),
}


@pytest.mark.parametrize("goal", GOALS)
def test_steered_play_reaches(goal):
    players, rules, is_reached = GOALS[goal]
    games = testing.records("planetaire", players=players, rules=rules, finished=True)
    check_rounds_and_winners(first(games, lambda record: is_reached(last_view(record))))


@given(testing.records("planetaire"))
def test_reverse_and_wilds_do_what_they_say(record):
    for before, seat, move, after, _ in steps(record):
        if move == p.Discard("reverse") and br.observe(after, None).phase in ("draw", "play"):
            assert br.to_move(after) == (seat,)
            assert br.observe(after, None).direction == -br.observe(before, None).direction
        if isinstance(move, p.LaySuite):
            suite = getattr(br.observe(after, None).tables[seat], move.planet.zone)
            assert (suite.planet, suite.cards) == (move.planet, move.cards)


STEALING = testing.states(
    "planetaire", players=st.integers(2, 4), rules=p.Rules(steal_wilds=True), phase="play"
)


@given(STEALING, st.randoms(use_true_random=True))
def test_every_turn_ends_even_for_a_player_who_never_wants_to_discard(state, rng):
    for _ in range(60):
        others = [
            m for m in br.legal_moves(state) if not isinstance(m, p.Discard | p.Pass | p.Deal)
        ]
        if not others:
            return
        state = br.apply(state, rng.choice(others))
    pytest.fail("The turn goes on for ever.")


def has_no_stock(state):
    view = br.observe(state, None)
    return view.phase == "draw" and not view.stock_size


def test_an_empty_stock_crashes_nothing():
    state = first(
        testing.states("planetaire", players=4, rules=THIN_STOCK, where=has_no_stock), bool
    )
    for move in br.legal_moves(state):
        check_cards(br.apply(state, move))


def resamples(state):
    return [br.resample(br.observe(state, seat), seed=n) for seat in viewers(state) for n in (0, 1)]


@given(st.sampled_from([0, None]), testing.seeds())
def test_a_resampled_player_who_must_forfeit_holds_a_moon(viewer, seed):
    # One card, since a full hand nearly always has a moon by luck.
    state = p.position(["mars", "io"], discards="lose-moon", to_move=1, phase="forfeit")
    assert is_moon(*hands(br.resample(br.observe(state, viewer), seed=seed))[1])


def test_a_resampled_debtor_who_was_not_asked_holds_no_moon():
    def owes(state):
        view = br.observe(state, None)
        return view.phase == "draw" and view.debts[view.to_move[0]] and not view.just_forfeited

    rules = p.Rules(moon_debt=True, hand_size=5, max_rounds=3)
    state = first(testing.states("planetaire", players=3, rules=rules, where=owes), bool)
    for twin in resamples(state):
        assert not any(map(is_moon, hands(twin)[br.to_move(twin)[0]]))


def test_a_resampled_stock_comes_from_the_reshuffle_and_known_cards_stay_in_hand():
    def is_well_known(state):
        view = br.observe(state, None)
        return view.reshuffled and view.stock_size and any(view.known) and view.phase == "play"

    states = testing.states("planetaire", players=4, rules=THIN_STOCK, where=is_well_known)
    state = first(states, bool)
    view = br.observe(state, None)
    for twin in resamples(state):
        assert Counter(saved_cards(twin, "stock")) <= Counter(view.reshuffled)
        for known, hand in zip(view.known, hands(twin), strict=True):
            assert Counter(known) <= Counter(hand)


def test_a_resample_knows_the_true_hand_no_better_than_chance():
    state = p.new_game(2, seed=5)
    view, truth, draws = br.observe(state, 0), set(hands(state)[1]), 400
    unseen = deck_of(USUAL) - Counter(view.hand)
    chance = sum(unseen[card] for card in truth) / unseen.total()
    dealt = [card for seed in range(draws) for card in hands(br.resample(view, seed=seed))[1]]
    assert sum(card in truth for card in dealt) / len(dealt) == pytest.approx(chance, abs=0.025)
    assert set(dealt) == set(unseen)
