"""The deck."""

import copy
import pickle
import re

import attrs
import pytest

import boardrules as br
from boardrules import planetaire
from boardrules.planetaire import CARDS, SUITES, card
from tests.planetaire.helpers import PLANETS, cards, ids

MOONS = {
    "earth": "luna",
    "mars": "phobos deimos",
    "pluto": "charon",
    "jupiter": "io europa ganymede callisto",
    "saturn": "titan rhea iapetus dione",
    "uranus": "titania oberon umbriel ariel",
    "neptune": "triton proteus nereid larissa",
}
ASTEROIDS = "ceres pallas vesta hygiea eros ida gaspra mathilde"
COMETS = "halley encke hale-bopp hyakutake swift-tuttle borrelly tempel shoemaker-levy"
# Ids, kind, copies, value, and the row in which they can lie.
BEYOND_THE_PLANETS = [
    (" ".join(MOONS.values()), "moon", 2, 1, None),
    (ASTEROIDS, "asteroid", 1, 1, "asteroids"),
    (COMETS, "comet", 1, 1, "comets"),
    ("planet-x", "planet_wild", 2, 10, None),
    ("wild-dactyl wild-cruithne", "moon_wild", 2, 0, "asteroids"),
    ("wild-chiron wild-phoebe", "moon_wild", 2, 0, "comets"),
    ("reverse lose-moon", "action", 4, 2, None),
]


def test_92_cards_have_52_faces():
    assert len(set(CARDS)) == 52
    assert sum(face.copies for face in CARDS) == 92


def test_faces_are_in_the_order_of_the_card_table():
    assert ids(CARDS) == " ".join([PLANETS, *(group[0] for group in BEYOND_THE_PLANETS)])
    assert [face.index for face in CARDS] == list(range(52))


def test_planets_are_worth_1_to_9_outward_and_the_first_four_are_inner():
    found = [(p.kind, p.copies, p.value, p.zone, p.row) for p in cards(PLANETS)]
    zones = ["inner"] * 4 + ["outer"] * 5
    assert found == [("planet", 2, value, zone, None) for value, zone in enumerate(zones, 1)]


def test_kinds_copies_and_values_of_the_other_cards():
    for group, *traits in BEYOND_THE_PLANETS:
        for face in cards(group):
            assert [face.kind, face.copies, face.value, face.row] == traits
            assert face.zone is None


def test_the_reference_list_gives_each_planets_moons():
    assert ids(SUITES) == PLANETS
    assert {p.id: ids(moons) for p, moons in SUITES.items() if moons} == MOONS


def test_a_planet_shares_its_colour_with_its_moons_alone():
    for planet, moons in SUITES.items():
        assert {face for face in CARDS if face.colour == planet.colour} == {planet, *moons}


def test_each_other_card_type_has_one_colour_of_its_own():
    for kind in ("asteroid", "comet", "planet_wild", "moon_wild", "action"):
        (colour,) = {face.colour for face in CARDS if face.kind == kind}
        assert {face.kind for face in CARDS if face.colour == colour} == {kind}
    assert all(re.fullmatch("#[0-9a-f]{6}", face.colour) for face in CARDS)


def test_each_face_has_two_or_three_facts_of_its_own():
    facts = [fact for face in CARDS for fact in face.facts]
    assert all(len(face.facts) in (2, 3) for face in CARDS)
    assert len(set(facts)) == len(facts)


def test_names_are_for_people():
    named = cards("io hale-bopp tempel planet-x wild-chiron lose-moon")
    expected = ["Io", "Hale-Bopp", "Tempel 1", "Planet X", "Chiron", "Lose a Moon"]
    assert [face.name for face in named] == expected


def test_a_cards_text_is_its_id_and_gives_it_back():
    for face in CARDS:
        assert card(str(face)) is card(face) is card(f" {face.id.upper()} ") is face
    assert repr(card("io")) == "card('io')"


def test_a_card_is_frozen_and_copies_as_itself():
    mars = card("mars")
    assert copy.deepcopy(mars) is pickle.loads(pickle.dumps(mars)) is mars
    with pytest.raises(attrs.exceptions.FrozenInstanceError):
        mars.value = 100


def test_an_unknown_id_suggests_the_nearest():
    with pytest.raises(br.NotationError) as caught:
        card("marz")
    assert str(caught.value) == 'There is no card "marz". Did you mean "mars"?'


def test_only_the_games_own_cards_are_cards():
    with pytest.raises(br.NotationError, match=r"^Expected one of the game's cards.*, not 4\.$"):
        card(4)
    with pytest.raises(br.NotationError):
        card(attrs.evolve(card("mars"), value=100))


def test_cards_sort_in_table_order_and_format_as_their_ids():
    assert sorted(cards("ceres io luna mars")) == list(cards("mars luna io ceres"))
    assert (card("io") < card("io"), card("io") <= card("io")) == (False, True)
    assert f"{card('io'):>4}" == "  io"
    with pytest.raises(TypeError):
        sorted([card("io"), 5])


def test_a_cards_document_has_its_name_and_role_in_words():
    document = br.to_data(planetaire.card("earth"), locale="pl")
    assert (document["game"], document["kind"]) == ("planetaire", "card")
    data = document["data"]
    assert (data["id"], data["name"], data["value"]) == ("earth", "Ziemia", 3)
    assert data["role"] == br.say(planetaire.card("earth").role, locale="pl")
