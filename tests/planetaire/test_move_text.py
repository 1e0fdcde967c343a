"""Reading and writing moves."""

import pytest

import boardrules as br
from boardrules import planetaire
from boardrules.planetaire import Discard, Lay, LaySuite, Replace, Zone, card, parse_move

CANONICAL = {
    "draw": ("Draw",),
    "draw discard": ("DrawDiscard",),
    "lay ceres": ("Lay", "ceres"),
    "suite mars: mars phobos wild-dactyl": ("LaySuite", "mars", ["mars", "phobos", "wild-dactyl"]),
    "suite venus: planet-x": ("LaySuite", "venus", ["planet-x"]),
    "replace outer wild-dactyl with io": ("Replace", "outer", "wild-dactyl", "io"),
    "replace inner planet-x with mars": ("Replace", "inner", "planet-x", "mars"),
    "take wild-chiron": ("Take", "wild-chiron"),
    "discard io": ("Discard", "io"),
    "discard lose-moon with io": ("Discard", "lose-moon", "io"),
    "forfeit io": ("Forfeit", "io"),
    "pass": ("Pass",),
    "deal": ("Deal",),
}


def complaint(attempt, *args):
    with pytest.raises(br.NotationError) as caught:
        attempt(*args)
    return str(caught.value)


def test_each_move_has_one_canonical_text():
    for text, (name, *parts) in CANONICAL.items():
        move = getattr(planetaire, name)(*parts)
        assert (parse_move(text), str(move)) == (move, text)
    assert len(set(map(parse_move, CANONICAL))) == len(CANONICAL)


def test_case_and_spacing_are_free():
    for text in CANONICAL:
        assert str(parse_move(f"\t{text.upper().replace(' ', '  ')} \n")) == text
    for text in ("suite venus:venus", "suite venus : venus", "suite\xa0venus :venus"):
        assert str(parse_move(text)) == "suite venus: venus"


def test_a_suites_text_has_its_planet_card_first_and_then_the_order_of_the_card_table():
    jumbled = "wild-phoebe callisto {} wild-dactyl io"
    for lead in ("jupiter", "planet-x"):
        move = parse_move(f"suite jupiter: {jumbled.format(lead)}")
        assert str(move) == f"suite jupiter: {lead} io callisto wild-dactyl wild-phoebe"


def test_well_formed_nonsense_parses():
    for text in (
        "lay mars",
        "suite mars: phobos",
        "suite mars:",
        "suite io: io io io",
        "replace inner io with io",
        "take ceres",
        "discard io with mars",
        "forfeit reverse",
    ):
        assert str(parse_move(text)) == text


def test_a_known_keyword_with_the_wrong_words_shows_its_form():
    for text in (
        "draw stock",
        "lay",
        "lay ceres vesta",
        "suite mars mars",
        "replace inner planet-x by mars",
        "take",
        "discard",
        "discard lose-moon and io",
        "forfeit",
        "pass now",
        "deal 9",
    ):
        keyword = text.split()[0]
        assert f'"{text}" is not a move: write it like "{keyword}' in complaint(parse_move, text)


def test_a_slip_suggests_the_nearest_keyword_card_or_zone():
    slips = {"discrad io": "discard", "lay cerse": "ceres", "replace iner io with io": "inner"}
    for text, meant in slips.items():
        assert complaint(parse_move, text).endswith(f'Did you mean "{meant}"?')


def test_other_text_gets_the_list_of_keywords():
    for text in ("", "  ", "zzzz"):
        assert "A move begins with draw, lay, suite" in complaint(parse_move, text)


def test_the_classes_take_cards_or_ids():
    assert Lay("CERES") == Lay(card("ceres"))
    assert Discard("io", None) == Discard("io")
    assert LaySuite("earth", iter(["luna", card("earth")])).cards == (card("earth"), card("luna"))
    assert Replace("INNER", "planet-x", "mars").zone is Zone.INNER


def test_the_classes_refuse_parts_of_the_wrong_type():
    assert complaint(LaySuite, "mars", "mars") == 'A suite\'s cards are a list, not "mars".'
    assert complaint(LaySuite, "mars", 3) == "A suite's cards are a list, not 3."
    assert complaint(Replace, 0, "io", "io") == "A zone is inner or outer, not 0."
    assert complaint(Replace, "x", "io", "io") == 'A zone is inner or outer, not "x".'
    assert "None" in complaint(Lay, None)
    assert "text" in complaint(parse_move, b"draw")
