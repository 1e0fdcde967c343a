"""The house rules that `Rules` offers."""

from enum import Enum

import pytest
from attrs import evolve

import boardrules as br
from boardrules import rakieta
from boardrules.rakieta import Rules, score_round, standings
from tests.rakieta.helpers import card_of, choosing, play_round, sheets


def test_a_match_and_a_hit_pay_what_the_rules_say():
    state = play_round(choosing(2, match_points=3, rocket_points=0), "a b", "a - - b")
    assert (br.score(state), br.observe(state, 0).hits) == ((3, 3), (0, 1))
    assert standings(br.scoresheet(state)).leaders == (1,)


def test_a_shared_rocket_hits_only_with_the_option():
    written = sheets("- - - kot", "- - - Kot", "- - - pies")
    assert score_round(written).points == (0, 0, 0)
    shared = score_round(written, rules=Rules(shared_rockets=True))
    assert (shared.points, shared.hits) == ((2, 2, 0), (1, 1, 0))


@pytest.mark.parametrize("seed", range(5))
def test_avoided_cards_come_only_when_the_others_run_out(seed):
    state, drawn = choosing(2, seed=seed, rounds=3, avoid=[f"{n}B" for n in range(6)]), []
    while not br.is_over(state):
        drawn.append(card_of(state).categories[0].name)
        state = play_round(state, "", "")
    assert {*drawn[:2]} == {"6a", "7a"}
    assert len({*drawn}) == 3


def test_one_name_is_not_a_list_to_avoid():
    with pytest.raises(br.SetupError, match="list of category names"):
        Rules(avoid="Pets")


def deck(*names):
    return tuple(map(rakieta.Card, zip(names[::2], names[1::2], strict=True)))


POLISH = deck("Kwiaty", "Owoce", "Ptaki", "Rzeki")
ENGLISH = deck("Pets", "Rivers", "Birds", "Flowers")
GERMAN = deck("Haustiere", "Flüsse", "Berufe", "Getränke")


@pytest.mark.parametrize(
    ("cards", "language"),
    [(POLISH, "pl"), (ENGLISH, "en"), (deck("Sport", "Film", "Pizza", "1984"), "en")],
)
def test_with_no_language_named_it_is_the_decks(cards, language):
    assert Rules(rounds=1, deck=cards) == Rules(rounds=1, deck=cards, language=language)
    for earlier in (Rules(), Rules(rounds=1, deck=POLISH)):
        assert evolve(earlier, rounds=1, deck=cards).language == language


def test_a_deck_in_neither_language_must_name_one():
    for cards in (GERMAN, POLISH + ENGLISH):
        with pytest.raises(br.SetupError, match="language") as raised:
            Rules(rounds=1, deck=cards)
        assert raised.value.code == "needs_language"


@pytest.mark.parametrize("language", ["en", "pl", None])
def test_a_named_language_stands(language):
    rules = evolve(Rules(rounds=1, deck=GERMAN, language=language), deck=POLISH)
    assert rules.language == br.from_json(br.to_json(rules), Rules).language == language


def test_a_mapping_is_refused_since_its_values_would_be_lost():
    with pytest.raises(br.SetupError, match="likeliest first"):
        rakieta.Category("Pets", {"ferret": 0.01, "dog": 0.99})
    with pytest.raises(br.SetupError, match="pair of categories"):
        rakieta.Card({"Pets": ["dog"], "Rivers": ["Nile"]})


def test_a_language_may_be_a_member_of_an_enum():
    polish = Enum("Lang", {"PL": "pl"}, type=str).PL
    assert rakieta.new_game(2, seed=0, rules=Rules(language=polish)) == rakieta.new_game(
        2, seed=0, rules=Rules(language="pl")
    )


def test_names_to_avoid_keep_a_lists_order_and_a_set_is_sorted():
    assert rakieta.Rules(avoid=["b", "a"]).avoid == ("b", "a")
    assert rakieta.Rules(avoid=set("hgfedcba")).avoid == tuple("abcdefgh")
