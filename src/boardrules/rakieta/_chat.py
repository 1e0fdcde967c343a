"""Loose text: which move does a chat message ask for? An answer is never taken without "write"."""

import re
from collections.abc import Iterator, Sequence
from functools import cache

from boardrules.core.interpret import (
    Meaning,
    Vocabulary,
    in_any_language,
    is_only,
    meanings_in,
    readings,
    words_in,
)
from boardrules.core.phrases import in_context
from boardrules.words import is_word
from ._moves import Choose, Confront, Done, Field, Join, Leave, Move, Resign, Write
from ._state import Phase
from ._views import View

_ROCKET = in_context("chat: rocket", "rocket")
_WRITE = in_context("chat: write", "write, put")
_INTO = in_context("chat: before a field", "in, into, in field, in the, as, as my, as the")
_WORDS = (
    in_context(
        "chat: choose",
        "choose, chose, choosing, pick, select, take, go with, go for, let's do, play",
    ),
    in_context("chat: category", "category, option, number, topic"),
    in_context("chat: first", "one, first, 1st"),
    in_context("chat: second", "two, second, 2nd, second one"),
    in_context("chat: no", "a second, the score, my score"),
    in_context("chat: clear", "clear, erase, delete"),
    in_context("chat: field", "field, answer"),
    _ROCKET,
    in_context(
        "chat: done",
        "done, all done, done writing, finish, finished, i've finished, i have finished, ready, "
        "all set, that's all, submit, hand in, hand it in, hand my sheet in, handing in, turn in",
    ),
    in_context("chat: sheet", "sheet, answers"),
    in_context("chat: accept", "accept, agree, agreed, approve, confirm, score, score it"),
    in_context("chat: confront", "confront"),
    in_context("chat: spelling", "by spelling, by spelling alone"),
    in_context("chat: verdict", "verdict, round, this round"),
    in_context("chat: leave", "leave, leaving"),
    in_context("chat: join", "join, joining, rejoin, i'm back, i am back, count me in"),
    in_context("chat: game", "table, party"),
)
_QUOTED = re.compile(r'["„“](.*)["”]')


@cache
def _vocabulary() -> Vocabulary:
    return Vocabulary([*meanings_in(_WORDS), *((digit, digit) for digit in "123")])


def meanings(view: View, text: str, names: Sequence[str] | None) -> Iterator[Move]:
    yield from _writes(text)
    for reading in readings(text, [_vocabulary(), _categories(view)], is_word):
        yield from _moves_in(reading, view)


def _categories(view: View) -> Vocabulary:
    """The two names on the leader's card, and each long word of them that means nothing else."""
    names: list[tuple[str, Meaning]] = []
    for number, category in enumerate(view.card.categories if view.card else (), 1):
        words = [w for w in words_in(category.name) if len(w) > 4 and w not in _vocabulary().forms]
        names += [(name, str(number)) for name in (category.name, category.name.rstrip("?"))]
        names += [(word, str(number)) for word in words]
    return Vocabulary((), names)


def _moves_in(reading: Sequence[Meaning], view: View) -> Iterator[Move]:
    for number, in_words in ((1, "first"), (2, "second")):
        in_digits = [str(number) if each == in_words else each for each in reading]
        is_aside = "aside" in reading and "choose" not in reading
        if is_only(in_digits, str(number), "choose", "category") and not is_aside:
            yield Choose(number)
    for field in Field:
        if "clear" in reading and is_only(reading, field.value, "clear", "field"):
            yield Write(field)
    if is_only(reading, "done", "sheet"):
        yield Done()
    if is_only(reading, "confront") or is_only(reading, "spelling", "accept", "verdict"):
        yield Confront()
    is_verdict = is_only(reading, "accept", "verdict") or is_only(reading, "confront")
    if is_verdict and view.phase is Phase.CONFRONT:
        yield from view.game.legal_moves(view)
    for verb, move in (("leave", Leave()), ("join", Join()), ("resign", Resign())):
        if is_only(reading, verb, "game"):
            yield move


def _writes(text: str) -> Iterator[Write]:
    """From "wpisz 2 kot" or 'write "cat" in field 2'. The answer is kept as it was typed."""
    verb, into, rocket = ("|".join(in_any_language(each)) for each in (_WRITE, _INTO, _ROCKET))
    field = rf"(?P<field>[123]|{rocket})\b"
    if not (start := re.match(rf"(?:{verb}):?\s+", text, re.IGNORECASE)):
        return
    rest = text[start.end() :]
    places = [*re.finditer(rf"\s(?:{into})\s+{field}[.!]?", rest, re.IGNORECASE)]
    if len(places) == 1 and places[0].end() == len(rest):
        named, answer = places[0]["field"], rest[: places[0].start()].strip()
    elif not places and (first := re.match(rf"{field}:?\s+", rest, re.IGNORECASE)):
        named, answer = first["field"], rest[first.end() :]
    else:
        return
    quoted = _QUOTED.fullmatch(answer)
    yield Write(named if named.isdecimal() else Field.ROCKET, quoted[1] if quoted else answer)
