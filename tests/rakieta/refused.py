"""An example of each refusal: the state, the move, the code, its params and its message."""

from tests.rakieta.helpers import choosing, handed_in, play, writing


def _confronting():
    return handed_in(choosing(2), "kot", "- - - pies")


# fmt: off
REFUSED = [
    (choosing, "done",
     "wrong_phase", {"phase": "choose", "expected": "the leader must first choose a category"},
     "You cannot do that now: the leader must first choose a category."),
    (writing, f"write 1 {'a' * 101}",
     "answer_too_long", {"length": 101, "limit": 100},
     "An answer has at most 100 characters, and this has 101: shorten it."),
    (writing, "write 1 a\nb",
     "answer_not_one_line", {},
     "An answer is one line: take out the line break."),
    (writing, "write 1 \ud83d",
     "answer_broken", {},
     "This answer has half a character, such as a cut emoji: type it again."),
    (_confronting, 'confront {"same": [["kot", "Kotek"]]}',
     "unknown_word", {"word": "kotek"},
     'No sheet has the answer "kotek": leave it out of the verdict.'),
    (_confronting, 'confront {"strike": ["pies", "stół"]}',
     "unknown_word", {"word": "stół"},
     'No sheet has the answer "stół": leave it out of the verdict.'),
    (lambda: play(writing(), "leave", seat=0), "leave",
     "already_absent", {"seat": 0},
     "Seat 0 is already away from the table."),
    (lambda: play(writing(2), "leave", seat=1), "leave",
     "last_player", {"seat": 0},
     "Seat 0 cannot leave, since no one else is at the table."),
    (writing, "join",
     "already_present", {"seat": 0},
     "Seat 0 is already at the table."),
    (lambda: writing(100), "join",
     "table_full", {"limit": 100},
     "No one else can join: all 100 seats are taken."),
]
# fmt: on
