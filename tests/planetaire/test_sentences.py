"""What `say` gives for moves, cards, events, score lines and warnings."""

import pytest

import boardrules as br
from boardrules import planetaire
from boardrules.planetaire import Rules, card, parse_move, score_round
from tests.planetaire.helpers import ALL_BUT_A_COMET, cards, laying

STEALING = Rules(steal_wilds=True)


def line(table, hand="", place=0, **rules):
    return score_round([table, []], [hand, ""], rules=Rules(**rules)).lines[place]


def robbing(text, table, hand=""):
    state = planetaire.position([hand, ""], tables=[[], table], phase="play", rules=STEALING)
    move = parse_move(text)
    return br.why_illegal(state, move) or br.step(state, move)[1][0]


def refused(text, table=(), **rules):
    return br.why_illegal(laying("ida encke", table, rules=Rules(**rules)), parse_move(text))


def first_event(text, hand, table):
    return br.step(laying(hand, table), parse_move(text))[1][0]


# fmt: off
LABELS = [
    ("draw", "Draw from the stock", "Dobierz z talii"),
    ("draw discard", "Take the top discard", "Weź wierzchnią odrzuconą kartę"),
    ("lay ceres", "Lay Ceres", "Wyłóż: Ceres"),
    ("lay wild-dactyl", "Lay Dactyl as an asteroid", "Wyłóż jako planetoidę: Daktyl"),
    ("lay wild-chiron", "Lay Chiron as a comet", "Wyłóż jako kometę: Chiron"),
    ("suite venus: venus", "Lay the suite of Venus", "Wyłóż układ: Wenus"),
    ("suite venus: planet-x", "Lay Planet X as Venus", "Wyłóż: Planeta X jako Wenus"),
    ("suite earth: earth luna", "Lay Earth with Luna", "Wyłóż: Ziemia oraz Księżyc"),
    ("suite mars: planet-x phobos deimos", "Lay Planet X as Mars with Phobos and Deimos",
     "Wyłóż: Planeta X jako Mars oraz Fobos i Deimos"),
    ("replace outer wild-dactyl with io", "Replace Dactyl with Io in your outer suite",
     "Zamień kartę Daktyl na kartę Io (twój układ zewnętrzny)"),
    ("replace inner planet-x with mars from 1",
     "Replace Planet X with Mars in Seat 1's inner suite",
     "Zamień kartę Planeta X na kartę Mars (Miejsce 1, układ wewnętrzny)"),
    ("take wild-chiron", "Pick up Chiron", "Weź ze stołu: Chiron"),
    ("take wild-chiron from 0", "Take Chiron from Seat 0", "Zabierz: Chiron (stół: Miejsce 0)"),
    ("discard io", "Discard Io", "Odrzuć: Io"),
    ("discard lose-moon with io", "Discard Lose a Moon and Io", "Odrzuć: Utrata księżyca i Io"),
    ("forfeit io", "Forfeit Io", "Oddaj: Io"),
    ("pass", "Pass", "Spasuj"),
    ("deal", "Deal the next round", "Rozdaj karty do następnej rundy"),
]
# fmt: on

# fmt: off
SENTENCES = [
    (lambda: card("reverse").role,
     "When you discard it, play changes direction and you take another turn."),
    (lambda: card("lose-moon").role,
     'When you discard it, the next player must give up a moon. If you discard a moon of '
     'your own with it, they are spared.'),
    (lambda: card("venus").role, "An inner planet. It has no moons, so it is a suite by itself."),
    (lambda: card("mars").role, "An inner planet. Its suite needs Phobos and Deimos."),
    (lambda: card("pluto").role, "An outer planet. Its suite needs Charon."),
    (lambda: card("io").role, "A moon. It is laid in the suite of Jupiter."),
    (lambda: card("ceres").role, "An asteroid. It is laid by itself."),
    (lambda: card("wild-chiron").role,
     "A wild. It stands for any moon in a suite, or is laid as a comet."),
    (lambda: planetaire.Drew(seat=1, count=1, cards=None), "Seat 1 draws 1 card."),
    (lambda: planetaire.Reshuffled(cards=cards("io")), "The stock is remade from 1 discard."),
    (lambda: robbing("take wild-chiron from 1", ["wild-chiron"]),
     "Seat 0 takes Chiron from Seat 1's table."),
    (lambda: robbing("replace inner planet-x with venus from 1", ["venus: planet-x"], "venus"),
     "Seat 0 replaces Planet X with Venus in Seat 1's inner suite."),
    (lambda: robbing("replace inner planet-x with venus from 1", [], "venus"),
     "Seat 1 has no inner suite in which to replace a wild."),
    (lambda: robbing("replace inner planet-x with venus from 1", ["venus"], "venus"),
     "There is no Planet X in Seat 1's inner suite."),
    (lambda: robbing("take wild-chiron from 1", []), "There is no Chiron in Seat 1's comets."),
    (lambda: first_event("replace outer planet-x with pluto", "pluto",
      ["pluto: planet-x charon"]), "Seat 0 replaces Planet X with Pluto in the outer suite."),
    (lambda: refused("lay ida", asteroids=0),
     "These rules have no row of asteroids: there is no room for Ida."),
    (lambda: refused("lay ida", ["ceres"], asteroids=1),
     "You already have 1 asteroid: there is no room for Ida."),
    (lambda: refused("lay encke", ["halley"], comets=1),
     "You already have 1 comet: there is no room for Encke."),
    (lambda: refused("lay encke", ["halley wild-chiron"]),
     "You already have 2 comets: there is no room for Encke."),
    (lambda: line(["mars phobos deimos"]), "Mars joins the Tour: 10 × 4 + 1 + 1 = 42."),
    (lambda: line(["mars phobos deimos"], planet_multiplier=1),
     "Mars joins the Tour: 1 × 4 + 1 + 1 = 6."),
    (lambda: line(["mercury"]), "Mercury joins the Tour: 10 × 1 = 10."),
    (lambda: line(["venus"], planet_multiplier=0), "Venus joins the Tour: 0."),
    (lambda: line(["ceres halley"]), "Asteroids and comets on the table: 1 + 1 = 2."),
    (lambda: line(["wild-chiron wild-dactyl"]), "Asteroids and comets on the table: 0."),
    (lambda: line([], "saturn io"),
     "Set (did not go out), so the cards in hand count against the score: -(6 + 1) = -7."),
    (lambda: line([], "saturn"),
     "Set (did not go out), so the cards in hand count against the score: -6."),
    (lambda: line([], "wild-chiron wild-dactyl"),
     "Set (did not go out), so the cards in hand count against the score: 0."),
    (lambda: line([*ALL_BUT_A_COMET, "halley"], "io", place=3),
     "Went out, so the cards in hand cost nothing: 0."),
    (lambda: line([*ALL_BUT_A_COMET, "halley"], "io luna", place=3, going_out_bonus=25),
     "Went out, so the cards in hand cost nothing, and the bonus is 25."),
]
# fmt: on


@pytest.mark.parametrize(("text", "english", "polish"), LABELS)
def test_a_move_has_a_label_for_its_button(text, english, polish):
    move = parse_move(text)
    assert (str(move), br.say(move), br.say(move, locale="pl")) == (text, english, polish)


@pytest.mark.parametrize(("build", "sentence"), SENTENCES)
def test_what_a_player_reads(build, sentence):
    assert br.say(build()) == sentence


def test_a_zone_takes_the_gender_of_a_suite_in_polish():
    said = [br.say(zone, locale="pl") for zone in planetaire.Zone]
    assert said == ["wewnętrzny", "zewnętrzny"]


def test_every_card_says_what_it_does():
    assert all(br.say(each.role).endswith(".") for each in planetaire.CARDS)
