"""Every message has a translation that can be said. `nox -s locales` brings them up to date."""

import re
from string import Formatter

import pytest
from hypothesis import given
from hypothesis import strategies as st

import boardrules as br
from boardrules import planetaire, rakieta, testing
from tests.planetaire import refused as planetaire_examples
from tests.properties.search import last_state, steps
from tests.rakieta import refused as rakieta_examples
from tests.tools import locales

each_catalogue = pytest.mark.parametrize("file", sorted(locales.FOLDER.glob("*.po")), ids=str)
ENGLISH = re.compile(r"\b(the|is|and|of|you|your|with|seat|points?|round|cards?)\b", re.IGNORECASE)


def forms(text):
    return [text] if isinstance(text, str) else text


def blanks(texts):
    return {(name, spec) for text in texts for _, name, spec, _ in Formatter().parse(text) if name}


@each_catalogue
def test_every_message_is_translated_with_the_same_blanks(file):
    catalogue = locales.read(file)
    wanted = {(message.context, message.id) for message in locales.source_messages() if message.id}
    assert {(message.context, message.id) for message in catalogue if message.id} == wanted
    for message in filter(lambda message: message.id, catalogue):
        assert not message.fuzzy
        for translation in forms(message.string):
            assert translation, message.id
            assert blanks([translation]) == blanks(forms(message.id)), message.id


@each_catalogue
def test_the_compiled_catalogue_is_up_to_date(file):
    def entries(content):
        return {
            m.id if isinstance(m.id, str) else tuple(m.id): m.string
            for m in locales.mofile.read_mo(locales.BytesIO(content))
            if m.id
        }

    assert entries(file.with_suffix(".mo").read_bytes()) == entries(
        locales.compiled(locales.read(file))
    )


@pytest.mark.parametrize(
    ("count", "cards"),
    [(1, "1 karta"), (2, "2 karty"), (5, "5 kart"), (12, "12 kart"), (22, "22 karty")],
)
def test_plurals(count, cards):
    stock = " ".join(card.id for card in planetaire.CARDS[1 : count + 1])
    view = br.observe(planetaire.position(["", ""], stock=stock, rest="discards"), 0)
    assert re.search(f"Talia +{cards}\n", view.text(locale="pl"))


@pytest.mark.parametrize("example", planetaire_examples.REFUSED + rakieta_examples.REFUSED)
def test_a_refusal_is_said_in_polish_and_str_stays_english(example):
    build, text, code, _, english = example
    state = build()
    refusal = br.why_illegal(state, state.game.parse_move(text), 100 * (code == "table_full"))
    assert not ENGLISH.search(br.say(refusal, locale="pl"))
    assert str(refusal) == br.say(refusal) == english


@given(
    testing.records("planetaire")
    | testing.records(
        "rakieta", players=st.integers(2, 4), rules=rakieta.Rules(language="pl", rounds=2)
    )
)
def test_all_that_a_player_reads_is_in_polish_with_names(record):
    end = last_state(record)
    names = [f"Ż{seat}" for seat in range(len(br.score(end)))]
    voice, view = {"names": names, "locale": "pl"}, br.observe(end, 0)
    things = [each for _, _, move, _, events in steps(record) for each in (move, *events)]
    things += [each for each in (br.outcome(end), *br.legal_moves(end)) if each]
    texts = [br.say(thing, **voice) for thing in things]
    texts += [result.text(**voice) for result in br.scoresheet(end)]
    texts += [view.text(**voice), *re.findall(">([^<]+)</t", view.svg(**voice))]
    typed = [move.text for _, move in record.moves if isinstance(move, rakieta.Write)]
    if not ENGLISH.search(" ".join(typed)):
        assert [text for text in texts if ENGLISH.search(text) or "Miejsce" in text] == []


def test_cards_have_polish_names_and_facts_and_an_app_can_rename_them():
    earth = planetaire.card("earth")
    assert (br.say(earth, locale="pl-PL"), br.say(earth)) == ("Ziemia", "Earth")
    assert br.say(earth.facts[0], locale="pl").startswith("Woda pokrywa")
    assert br.say(planetaire.Discard("io"), card_names={"io": "Jo"}) == "Discard Jo"


def test_an_unknown_language_is_refused():
    with pytest.raises(br.SetupError, match='"en" or "pl"'):
        br.say(planetaire.Draw(), locale="de")
