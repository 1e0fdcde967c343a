"""Players, rules and cards."""

import attrs

import boardrules as br
from boardrules import planetaire, rakieta
from boardrules.rakieta import Card, Category, Rules, new_game
from tests.rakieta.helpers import card_of, choosing, deck, message, play_round, public


def problem(attempt, *args, **kwargs):
    return message(br.SetupError, attempt, *args, **kwargs)


def cards_played(state):
    cards = []
    while not rakieta.is_over(state):
        cards.append(card_of(state))
        state = play_round(state, *[""] * public(state).players)
    return cards


def test_a_game_is_for_2_to_100_players():
    assert [rakieta.score(choosing(players)) for players in (2, 100)] == [(0,) * 2, (0,) * 100]
    for bad in (1, 101, 3.0, "3", None):
        assert "from 2 to 100" in problem(choosing, bad)


def test_the_default_rules():
    assert attrs.asdict(Rules()) == {
        "rounds": 5,
        "language": "en",
        "deck": None,
        "match_points": 1,
        "rocket_points": 2,
        "shared_rockets": False,
        "avoid": (),
    }


def test_a_game_is_five_rounds_each_with_a_different_card():
    cards = cards_played(new_game(2, seed=1))
    assert len(set(cards)) == len(cards) == 5
    assert set(cards) < set(rakieta.builtin_deck("en"))


def test_the_language_picks_the_built_in_deck():
    assert card_of(new_game(2, seed=1, rules=Rules(language="pl"))) in rakieta.builtin_deck("pl")


def test_a_users_deck_takes_its_place_and_can_be_played_to_its_last_card():
    assert set(cards_played(choosing(2, rounds=8, language="pl"))) == set(deck())


def test_a_rounds_card_depends_on_the_seed_and_the_rounds_number_alone():
    assert cards_played(choosing(2, rounds=2)) == cards_played(choosing(3, rounds=4))[:2]
    assert cards_played(choosing(2, seed=1)) != cards_played(choosing(2, seed=2))


def test_rounds_is_from_1_to_the_decks_size():
    assert [Rules(rounds=rounds).rounds for rounds in (1, 55)] == [1, 55]
    for bad in (0, 56, 2.0, True, None):
        assert "rounds must be a whole number from 1 to 55" in problem(Rules, rounds=bad)
    assert problem(Rules, deck=deck(2)) == (
        "With a deck of 2 cards, rounds must be a whole number from 1 to 2, not 5."
    )


def test_rounds_may_be_any_kind_of_whole_number():
    class Three:
        def __index__(self):
            return 3

    assert Rules(rounds=Three()) == Rules(rounds=3)


def test_the_language_is_en_pl_or_none():
    for bad, shown in [("de", '"de"'), ("PL", '"PL"'), ([], "a value of type list")]:
        assert problem(Rules, language=bad) == f'language must be "en", "pl" or None, not {shown}.'


def test_no_language_needs_a_deck():
    assert problem(Rules, language=None) == (
        "With no language there is no built-in deck: give a deck of your own."
    )


def test_a_deck_is_kept_as_a_tuple():
    assert Rules(deck=list(deck())).deck == deck()


def test_a_bad_deck_names_its_fault():
    assert problem(Rules, deck=()) == "The deck is empty: a game needs a card for each round."
    assert problem(Rules, deck="my.csv").endswith('as from load_deck, not "my.csv".')
    assert problem(Rules, deck=set(deck())).endswith("not a value of type set.")
    assert problem(Rules, deck=[*deck(1), "x"]) == 'deck[1] must be a rakieta.Card, not "x".'
    repeated = [*deck(2), Card(("new", "1B!"))]
    assert problem(Rules, deck=repeated) == 'The category "1B!" is in deck[1] and deck[2].'


def test_a_card_has_two_categories_with_a_name_and_samples():
    first, second = Card([Category(" Pets ", ["dog", " cat", "Dog!", "?"]), "Rivers"]).categories
    assert (first.name, first.samples) == ("Pets", ("dog", "cat"))
    assert (second.name, second.samples) == ("Rivers", ())


def test_a_bad_card_or_category_names_its_fault():
    assert "a pair of categories" in problem(Card, "ab")
    assert "two categories, not 3" in problem(Card, ["a", "b", "c"])
    assert "Samples are a list" in problem(Category, "Pets", "dog")
    assert "A sample is text, not 3" in problem(Category, "Pets", [3])
    assert "must be on one line" in problem(Category, "Pets", ["a\nb"])


def test_another_games_rules_and_a_bad_seed_are_refused():
    assert "Rules of rakieta" in problem(new_game, 2, seed=0, rules=planetaire.Rules())
    assert "seed" in problem(new_game, 2, seed=2**256)


def test_a_seat_that_does_not_exist_is_a_setup_error():
    state = choosing(3)
    for bad in (3, -1, True, "0"):
        assert "seats are 0 to 2" in problem(rakieta.observe, state, bad)
        assert "seats are 0 to 2" in problem(rakieta.legal_moves, state, bad)
        assert "seats are 0 to 2" in problem(rakieta.apply, state, rakieta.Choose(1), bad)
