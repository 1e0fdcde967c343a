import re
from xml.etree import ElementTree

import pytest
from hypothesis import given
from hypothesis import strategies as st

import boardrules as br
from boardrules import planetaire, rakieta
from boardrules.core.drawing import PAGE, cells, table, wrap
from boardrules.core.phrases import printable
from tests.pictures.scenes import MODES, confronting, every_scene, views_of


def rows(value):
    """The lines of a table, with `|` between the columns."""
    return [re.sub(" {2,}", "|", line.strip()) for line in str(value).split("\n")]


def test_the_scenes_reach_every_phase_and_ending():
    views = [view for mode in MODES for view in views_of(mode)]
    for game in (planetaire, rakieta):
        assert {view.phase for view in views if type(view) is game.View} == set(game.Phase)
    reasons = {view.outcome.reason for view in views if view.outcome}
    assert reasons >= {"grand_tour", "stock_exhausted", "max_rounds"}


@pytest.mark.parametrize(("width", "locale"), [(PAGE, "en"), (40, "en"), (40, "pl"), (20, "pl")])
def test_every_table_fits_its_width_and_cannot_steer_a_terminal(width, locale):
    for view, names in every_scene():
        for line in view.text(names, locale=locale, width=width).split("\n"):
            assert cells(line) <= width
            assert line == printable(line)


@pytest.mark.parametrize("mode", ["two", "debts", "teams", "solitaire lost"])
def test_narrow_text_keeps_every_card_whole(mode):
    def cards_in(text):
        return sorted(w for w in re.findall("[a-z-]+", text) if w in planetaire.Card.by_id)

    for view in views_of(mode):
        assert cards_in(view.text(width=40)) == cards_in(view.text(width=200))


@pytest.mark.parametrize("width", [19, 1001, "40", None])
@pytest.mark.parametrize("mode", ["two", "english"])
def test_a_bad_width_is_refused(mode, width):
    view = views_of(mode)[-1]
    for value in (view, view.scoresheet[0]):
        with pytest.raises(br.SetupError, match="width"):
            value.text(width=width)


def test_a_notebook_shows_a_result_as_a_table_and_a_state_as_a_spectator_sees_it():
    state = br.apply(confronting([["<b>&", "", "", ""]] * 2, "<i>"), rakieta.Confront())
    assert state._repr_svg_() == br.observe(state, None).svg()
    html = ElementTree.fromstring(br.scoresheet(state)[0]._repr_html_())
    assert html.findtext("caption") == "Answers for: <i>"
    assert [cell.text for cell in html.find("tbody/tr")] == ["Seat 0", "<b>& (+1)", *"---1"]
    result = planetaire.score_round([["pluto charon"], []], ["", ""])
    row = ElementTree.fromstring(result._repr_html_()).find("tbody/tr")
    assert [cell.text for cell in row] == ["Seat 0", "Pluto", "pluto charon", "91"]


def test_a_planetaire_view():
    state = planetaire.position(
        ["mars phobos venus ceres wild-chiron", "io"],
        tables=[["earth: planet-x luna", "halley"], ["pluto charon"]],
        discards="titan reverse",
        tours=["venus", ""],
        scores=[20, -3],
        phase="draw",
    )
    assert rows(br.observe(state, 0).text(["Ola", "Jan"])) == [
        "Planetaire: round 2, turn 1",
        "Ola is to draw.",
        "",
        "Ola (you)|Jan",
        "Score|20|-3",
        "Tour|1/9 venus|0/9",
        "Inner|earth: planet-x luna|-",
        "Outer|-|pluto charon",
        "Asteroids|- -|- -",
        "Comets|halley -|- -",
        "Hand|5 cards|1 card",
        "",
        "Stock|79 cards",
        "Discards|2 cards, top first: reverse titan",
        "",
        "Your hand",
        "Venus|venus|(toured; whole)",
        "Mars|mars phobos|(lacks deimos)",
        "Asteroids|ceres",
        "Wilds|wild-chiron",
    ]
    assert not re.search("phobos|ceres|io\\b", str(br.observe(state, None)))


def test_the_score_sheet_is_itemised_between_rounds():
    state = planetaire.position(
        ["neptune wild-chiron", "saturn titan reverse"],
        tables=[["mars phobos wild-dactyl", "pluto charon", "ceres vesta halley"], ["earth luna"]],
        tours=["", "earth"],
        phase="play",
    )
    state = br.apply(state, planetaire.parse_move("lay wild-chiron"))
    result = br.scoresheet(state)[-1]
    assert rows(result) == [
        "Player|Item|Cards|Points",
        "Seat 0|Mars|mars phobos wild-dactyl|41",
        "Pluto|pluto charon|91",
        "Asteroids, comets|ceres vesta halley wild-chiron|3",
        "Went out|neptune|0",
        "Total|135",
        "Seat 1|Earth, Retro-Toured|earth luna|0",
        "Set, in hand|saturn titan reverse|-9",
        "Total|-9",
    ]
    assert str(result) in str(br.observe(state, None))
    assert "Total" not in str(br.observe(br.apply(state, planetaire.Deal()), None))


def test_partners_rows_add_up_to_their_total():
    for result in views_of("teams")[-1].scoresheet:
        points = [int(n) for n in re.findall(r"(-?\d+)$", str(result), re.MULTILINE)]
        assert "From partner" in str(result)
        assert sum(points) == 2 * sum(result.points)


def test_debts_and_the_phantom_are_shown():
    owing = next(view for view in views_of("debts") if any(view.debts))
    assert re.search("^Owes .*1 moon", str(owing), re.MULTILINE)
    assert "Phantom|9 cards" in rows(views_of("solitaire won")[0])


def test_solitaire_says_which_planets_are_next():
    view = br.observe(planetaire.position(["io"], tours=["mercury venus jupiter"]), 0)
    assert "Next|earth saturn" in rows(view)
    assert "next Earth and Saturn" in view.svg()


def test_a_lost_solitaire_does_not_show_an_earlier_rounds_sheet():
    state = planetaire.position(["io"], rest="discards", tours=["mercury"], phase="play")
    text = str(br.observe(br.apply(state, planetaire.parse_move("discard io")), 0))
    assert "The stock has run out" in text
    assert "Carried over" not in text


def test_a_rakieta_round_is_marked():
    sheets = [["cat", "dog", "cow", "fish"], ["Cat", "cat", "", "dog"]]
    state = br.apply(confronting(sheets), rakieta.Confront(struck=["cow"]))
    (result,) = br.scoresheet(state)
    assert rows(result.text(["Ola", "Jan"])) == [
        "Answers for: Pets",
        "Player|1|2|3|ROCKET|Points",
        "Ola|cat (+1)|dog (rocketed)|cow (struck)|fish (unread)|1",
        "Jan|Cat (+1)|cat (repeat)|-|dog (+2)|3",
    ]
    assert str(result) in str(br.observe(state, None))


def test_samples_are_never_shown():
    card = rakieta.Card([rakieta.Category(name, ["SAMPLE"]) for name in ("Pets", "Rivers")])
    state = rakieta.new_game(2, seed=0, rules=rakieta.Rules(rounds=1, deck=[card]))
    for text in ("choose 1", "done", "done", "confront"):
        view = br.observe(state, 0)
        assert "Pets" in str(view)
        assert "SAMPLE" not in str(view) + view.svg()
        state = br.apply(state, rakieta.parse_move(text))


@pytest.mark.parametrize("names", ["ab", ["Ola"], ["Ola", None], 2, {"Ola", "Jan"}])
@pytest.mark.parametrize("game", [planetaire, rakieta])
def test_bad_names_are_refused(game, names):
    view = br.observe(game.new_game(2, seed=0), 0)
    for show in (view.text, view.svg):
        with pytest.raises(br.SetupError, match="name"):
            show(names)


@given(st.text(max_size=200), st.integers(2, 30))
def test_wrapping_loses_only_white_space(text, room):
    lines = wrap(text, room)
    assert max(map(cells, lines)) <= room
    assert "".join("".join(lines).split()) == "".join(printable(text).split())


def test_wide_and_combining_characters_keep_columns_straight():
    assert table([("漢字", "a"), ("e\u0301", "b")]) == ["漢字  a", "e\u0301     b"]
