"""What `say` gives for moves, answers, events and waits."""

import pytest

import boardrules as br
from boardrules import rakieta
from boardrules.rakieta import parse_move
from tests.rakieta.helpers import choosing, handed_in, play, sheets, writing


def scored(*rows, **rules):
    return rakieta.score_round(sheets(*rows), rules=rakieta.Rules(**rules))


def waiting(state, seat):
    return br.why_illegal(state, rakieta.Done(), seat)


# fmt: off
LABELS = [
    ("choose 2", "Choose category 2", "Wybierz kategorię 2"),
    ("write 1 kot", 'Write "kot" in field 1', "Wpisz „kot” w pole 1"),
    ("write rocket", "Clear field ROCKET", "Wyczyść pole RAKIETA"),
    ("done", "Hand in the sheet", "Oddaj kartkę"),
    ("confront", "Score the round by spelling alone", "Podlicz rundę według samej pisowni"),
    ('confront {"same": [["kot", "kotek"]]}', "Score the round, with kot = kotek",
     "Podlicz rundę, łącząc kot = kotek"),
    ('confront {"strike": ["stół"]}', 'Score the round, without "stół"',
     "Podlicz rundę, skreślając „stół”"),
    ('confront {"same": [["kot", "kotek"]], "strike": ["stół"]}',
     'Score the round, with kot = kotek and without "stół"',
     "Podlicz rundę, łącząc kot = kotek i skreślając „stół”"),
    ("leave", "Leave the table", "Odejdź od stołu"),
    ("join", "Join the table", "Dołącz do gry"),
]
# fmt: on

# fmt: off
SENTENCES = [
    (lambda: scored("kot", "kot").answers[0][0],
     '"kot" matches another player\'s answer: 1 point.'),
    (lambda: scored("kot", "kot").answers[0][1], "Field 2 is blank: 0 points."),
    (lambda: scored("kot", "- - - kot").answers[1][3],
     '"kot" is a ROCKET hit, since another player has it too: 2 points.'),
    (lambda: scored("", "- - - Kot", "- - - kot", shared_rockets=True).words[0],
     '"Kot" is a shared ROCKET! 2 points to Seat 1 and Seat 2.'),
    (lambda: scored("- - - kot", "kot", shared_rockets=True).words[0],
     'Seat 1 reads "kot": ROCKET! 2 points to Seat 0.'),
    (lambda: rakieta.Left(seat=1), "Seat 1 leaves the table."),
    (lambda: rakieta.Joined(seat=1), "Seat 1 joins the table."),
    (lambda: rakieta.LeadPassed(leader=1, categories=None), "Seat 1 takes over the lead."),
    (lambda: waiting(choosing(), None), "You are only watching: the game is waiting for Seat 0."),
    (lambda: waiting(choosing(), 1),
     "Only the leader chooses the category: the game is waiting for Seat 0."),
    (lambda: waiting(handed_in(choosing(2), "", ""), 1),
     "Only the leader gives the verdict: the game is waiting for Seat 0."),
    (lambda: waiting(play(writing(), "leave", seat=1), 1),
     "You have left the table: join it again to play on."),
    (lambda: waiting(play(writing(5), "done"), 0),
     "Your sheet is handed in: the game is waiting for Seat 1, Seat 2, Seat 3 and Seat 4."),
    (lambda: waiting(play(writing(6), "done"), 0),
     "Your sheet is handed in: the game is waiting for 5 other players."),
]
# fmt: on


@pytest.mark.parametrize(("text", "english", "polish"), LABELS)
def test_a_move_has_a_label_for_its_button(text, english, polish):
    move = parse_move(text)
    assert (str(move), br.say(move), br.say(move, locale="pl")) == (text, english, polish)


@pytest.mark.parametrize(("build", "sentence"), SENTENCES)
def test_what_a_player_reads(build, sentence):
    assert br.say(build()) == sentence
