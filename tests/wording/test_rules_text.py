import re

import attrs
import pytest

import boardrules as br
from boardrules import planetaire, rakieta
from tests.wording.scenes import HOUSE

each_locale = pytest.mark.parametrize("locale", br.locales())

PLANETAIRE_CHANGES = {
    "draw_from_discard": False,
    "moon_debt": True,
    "hand_size": 7,
    "planet_multiplier": 3,
    "max_turns": 50,
    "max_rounds": 1,
    "going_out_bonus": -25,
    "asteroids": 0,
    "comets": 3,
    "planets_to_win": 4,
    "copies": {card.id: 3 for card in planetaire.CARDS},
    "steal_wilds": True,
    "teams": True,
}
RAKIETA_CHANGES = {
    "rounds": 2,
    "language": "pl",
    "deck": [rakieta.Card((f"{'a dog ' * 30}{n}", f"Rivers {n}")) for n in range(500)],
    "match_points": 0,
    "rocket_points": 5,
    "shared_rockets": True,
    "avoid": [f"{'a ' * 90}{n}" for n in range(500)],
}


def text_of(game, players, locale, **options):
    game = br.get_game(game) if isinstance(game, str) else game
    state = game.new_game(players, seed=0, rules=game.rules_type(**options))
    return br.rules_text(br.observe(state, None), locale=locale)


@each_locale
@pytest.mark.parametrize(
    ("game", "changes"), [("planetaire", PLANETAIRE_CHANGES), ("rakieta", RAKIETA_CHANGES)]
)
def test_every_option_changes_it_and_it_stays_short(game, changes, locale):
    assert changes.keys() == attrs.fields_dict(br.get_game(game).rules_type).keys()
    texts = [text_of(game, 4, locale, **{name: value}) for name, value in changes.items()]
    texts += [text_of(game, 4, locale), text_of(game, 4, locale, **changes)]
    assert len({*texts}) == len(changes) + 2
    assert max(len(text.split()) for text in texts) < 900


@each_locale
def test_solitaire_has_its_own_rules_and_tells_of_every_option(locale):
    changes = {name: value for name, value in PLANETAIRE_CHANGES.items() if name != "teams"}
    texts = {text_of("planetaire", 1, locale, **{name: value}) for name, value in changes.items()}
    plain = text_of("planetaire", 1, locale)
    assert len(texts - {plain}) == len(changes)
    assert ("Phantom" in plain, "Widmo" in plain) == (locale == "en", locale == "pl")
    assert len(text_of(HOUSE, 1, locale, **changes).split()) < 900


@each_locale
@pytest.mark.parametrize("game", [HOUSE, br.get_game("rakieta")], ids=str)
def test_it_shows_the_text_of_every_type_of_move(game, locale):
    shown = set()
    for quoted in re.findall('["„]([a-z][^"”]*)["”]', text_of(game, 2, locale)):
        if quoted.split()[0] in {tag.partition("_")[0] for tag in game.move_tags}:
            shown.add(type(game.parse_move(quoted)))
    assert shown == {*game.move_tags.values()}


@each_locale
def test_every_card_can_be_written_from_it(locale):
    text = text_of("planetaire", 2, locale).lower()
    assert [card for card in planetaire.CARDS if card.id not in text] == []


@each_locale
def test_a_variant_adds_its_own_words_and_its_moves(locale):
    text = text_of(HOUSE, 4, locale, **PLANETAIRE_CHANGES)
    assert text.endswith(HOUSE.variant.about)
    assert '"house take-pile", "house give"' in text
    assert len(text.split()) < 900


def test_it_gives_no_sample_answer_away():
    deck = [rakieta.Card([rakieta.Category(name, ["SAMPLE"]) for name in ("Pets", "Rivers")])]
    assert "SAMPLE" not in text_of("rakieta", 2, "en", deck=deck, rounds=1)
