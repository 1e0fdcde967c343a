"""Playing in words: `interpret` reads what a person types, and `rules_text` tells them the rules.

A game reads loose text with `readings`, which gives up at the first word that it does not know. So
"don't discard Pluto" and "Jan discarded Pluto" mean nothing, although no list has foreseen them.
"""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable, Iterator, Sequence
from contextlib import suppress
from functools import cache
from itertools import product
from math import prod
from string import ascii_lowercase
from typing import TypeAlias

from .errors import NotationError, SetupError
from .game import E, M, R, S, V
from .phrases import Phrase, describe, in_context, locales, phrase, printable
from .play import AnyView, ViewOfGame, game_of
from .speech import voice_for

LONGEST_TEXT = 50_000
"""There is room for a verdict on a hundred full sheets."""
_LONGEST_CHAT = 300


def interpret(
    view: ViewOfGame[S, M, V, E, R], text: str, *, names: Sequence[str] | None = None
) -> tuple[M, ...]:
    """The moves that `text` could mean and that the view's seat may play now.

    There is one if the text is clear, several if the player must choose, and none if it asks for
    no legal move. The text may be a move's own, its label in any of our languages, or loose words
    from a chat, in which `names` may name the players. Over 50,000 characters is a NotationError.

    >>> from boardrules import planetaire
    >>> view = planetaire.observe(planetaire.position(["earth ceres", "io"], phase="play"), 0)
    >>> [[*map(str, interpret(view, text))] for text in ("odrzuć ziemię", "Ceres", "keep Earth")]
    [['discard earth'], ['lay ceres', 'discard ceres'], []]
    """
    game = game_of(_checked(view))
    if not isinstance(text, str):
        raise NotationError(f"A move is read from text, not from {describe(text)}.")
    if len(text) > LONGEST_TEXT:
        message = phrase("This text is too long to be a move: the limit is {limit} characters.")
        raise NotationError(message.given(limit=LONGEST_TEXT), code="text_too_long")
    text, listed = text.strip(), game.legal_moves(view)
    voices = [voice_for(locale, each) for locale in locales() for each in (names, None)]
    labels = [(voice(move), move) for move in listed for voice in voices]

    def legal(moves: Iterable[M]) -> tuple[M, ...]:
        distinct = dict.fromkeys(moves)
        return tuple(m for m in distinct if m in listed or game.why_illegal(view, m) is None)

    if labelled := legal(move for label, move in labels if label == text):
        return labelled
    with suppress(ValueError):
        if written := legal([game.parse_move(text)]):
            return written
    if game.interpret:
        return legal(game.interpret(view, text, names)) if len(text) <= _LONGEST_CHAT else ()
    labels += [(str(move), move) for move in (*listed, game.resignation) if move is not None]
    wanted = text.rstrip(".!").casefold().split()
    return legal(move for label, move in labels if label.casefold().split() == wanted)


def rules_text(view: AnyView, *, locale: str = "en") -> str:
    """How to play this very game, with its options and its variant, and the text of its moves.

    It is plain text, with a paragraph or an item of a list on each line.

    >>> from boardrules import planetaire
    >>> state = planetaire.new_game(2, seed=7, rules=planetaire.Rules(going_out_bonus=25))
    >>> "Going out scores 25 points." in rules_text(planetaire.observe(state, 0))
    True
    """
    game, voice = game_of(_checked(view)), voice_for(locale)
    if game.rules_text:
        parts = [game.rules_text(view, voice.locale)]
    else:
        parts = [voice(phrase("{game} does not describe its rules.", game=game.standard.name))]
        if examples := tuple(map(str, game.legal_moves(view)[:3])):
            parts.append(voice(phrase("A move is written like {moves:or}.", moves=examples)))
    if game.variant.name:
        heading = phrase("This table plays the variant {name:quoted}.", name=game.variant.name)
        about = map(printable, game.variant.about.expandtabs().splitlines())
        parts.append("\n".join([voice(heading), *about]))
    return "\n\n".join(parts)


def _checked(view: object) -> object:
    if type(view) is not game_of(view).view_type:
        raise SetupError(f"Expected a view, as observe(state, seat) gives, not {describe(view)}.")
    return view


# Reading loose text.

Meaning: TypeAlias = Hashable
_Words: TypeAlias = tuple[str, ...]
_IsWord: TypeAlias = Callable[[str, str], bool]
"""Whether a word is in the dictionary of a language."""

_MOST_READINGS = 256
_ENDINGS = in_context("chat: the endings that a name may take", "s")
_COMMON_WORDS = (
    in_context(
        "chat: filler",
        "i, i'll, i will, i'd, i shall, let's, let me, a, an, the, my, with, using, for me, ok, "
        "okay, well;, alright, fine, yes, yeah, sure, so, now, just, oh, um, uh, hmm, go ahead, "
        "this time, this turn, for my turn, move, my move, "
        "my move is",
    ),
    in_context("chat: please", "please, pls, plz, kindly"),
    # These may go with a verb. With only a name, as in "I'm on Mars", they make a remark.
    in_context(
        "chat: aside",
        "i'm, i am, its, to, of, on, onto, in, into, by, gonna, going to, have to, need to, must, "
        "choose to, i think, i guess, actually, hi, hey, hello, thanks, thank you, thx, very much, "
        "cheers, sorry, lol, time to, i'd rather, finally, also, simply, yep, yup, right",
    ),
    in_context("chat: wish", "want, wanna, would like, i'd like, i'll have, give me, gimme"),
    in_context("chat: ask", "?, can, could, may, can you, could you, would you, will you"),
    in_context("chat: and", "and, then, plus"),
    in_context("chat: from", "from, off"),
    in_context("chat: game", "game, this game, match"),
    in_context("chat: resign", "resign, resigning"),
    # Any unknown word stops a reading. These are listed so that their slips do too.
    in_context("chat: no", "no, not, don't, won't, can't, never, but, or, if, without"),
)
_TAKE_NO_SLIPS = {"resign", "leave"}
_DICTIONARIES = ("en", "pl")


def unaccented(text: str) -> str:
    """`text` in lower case, as it is typed on a keyboard with no diacritics."""
    letters = unicodedata.normalize("NFKD", text.casefold()).replace("ł", "l")
    return "".join(letter for letter in letters if not unicodedata.combining(letter))


def words_in(text: str) -> _Words:
    """The words of `text`, with a pause as "and". Other signs are dropped, but for "?"."""
    plain = unaccented(re.sub("['’ʼ´`]", "", text))
    plain = re.sub(r"[❌❎🚫⛔👎🙅❓❔🤔]|~~|(?<!\S)-(?=\d)", " no ", plain)
    return tuple(re.findall(r"[^\W_]+|\?", re.sub(r"[,;.+&\n]", " and ", plain)))


def in_any_language(terms: Phrase) -> list[str]:
    """The items of a list with commas between them, and of all its translations."""
    return [term.strip() for locale in locales() for term in voice_for(locale)(terms).split(",")]


def meanings_in(lists: Iterable[Phrase]) -> Iterator[tuple[str, str]]:
    """Each term of each list, with what the list's context says that it means."""
    for terms in lists:
        meaning = terms.template.context.removeprefix("chat: ")
        yield from ((term, meaning) for term in in_any_language(terms))


class Vocabulary:
    """What some terms mean. Those that are `names` may also be inflected."""

    def __init__(
        self, terms: Iterable[tuple[str, Meaning]], names: Iterable[tuple[str, Meaning]] = ()
    ) -> None:
        named = [(words_in(text[:_LONGEST_CHAT]), meaning) for text, meaning in names]
        self.name_words = {w for words, _ in named for w in words if w not in _common().forms}
        self.meanings: dict[_Words, set[Meaning]] = {}
        for words, meaning in (*named, *((words_in(text), meaning) for text, meaning in terms)):
            self.meanings.setdefault(words, set()).add(meaning)
        self.forms: dict[str, set[str]] = {}
        """The words of terms that each form may stand for."""
        # The shorter ending wins: "tytanie" is Tytania, and not Tytan.
        for length in sorted({*map(len, _endings())}, reverse=True):
            found = defaultdict(set)
            for word, ending in product(self.name_words, _endings()):
                if len(word) > 2 and len(ending) == length:
                    found[word + ending].add(word)
                    found[re.sub("[aey]$|e(?=[kl]$)", "", word) + ending].add(word)
            self.forms |= found
        for word in {word for words in self.meanings for word in words}:
            is_a_term = (word,) in self.meanings
            self.forms[word] = {word} if is_a_term else {word, *self.forms.get(word, ())}


@cache
def _endings() -> tuple[str, ...]:
    return tuple(map(unaccented, in_any_language(_ENDINGS)))


@cache
def _common() -> Vocabulary:
    return Vocabulary(meanings_in(_COMMON_WORDS))


def readings(text: str, own: Sequence[Vocabulary], is_word: _IsWord) -> Iterator[list[Meaning]]:
    """Each way to give a meaning to every word of `text`, less the words that say nothing.

    `own` are the game's terms, and `is_word` tells a real word from a slip. A question has no
    reading, unless a "please" makes it a request.
    """
    known, typed = [_common(), *own], words_in(text)
    is_on_topic = any(w in each.forms and w not in known[0].forms for w in typed for each in own)
    words = [_meant_by(word, known, is_word, is_on_topic) for word in typed]
    terms = []
    while words:
        length, meanings = _first_term(words, known)
        if not meanings:
            return
        terms.append(meanings)
        del words[:length]
    if prod(map(len, terms)) > _MOST_READINGS:
        return
    for reading in product(*terms):
        if "no" not in reading and ("ask" not in reading or "please" in reading):
            said = [each for each in reading if each not in ("filler", "please", "ask", "aside")]
            if spoken := [place for place, each in enumerate(said) if each != "and"]:
                yield said[spoken[0] : spoken[-1] + 1] + ["aside"] * ("aside" in reading)


def is_only(reading: Sequence[Meaning], verb: str, *also: str) -> bool:
    """Whether a reading asks for `verb`, and says nothing else that matters."""
    return {*reading} - {"aside", "wish", "and", "from", *also} == {verb}


def _meant_by(
    typed: str, known: Sequence[Vocabulary], is_word: _IsWord, is_on_topic: bool
) -> set[str]:
    """The known words that `typed` is, or is a form of, or else is one slip away from."""

    def words_for(forms: Iterable[str]) -> set[str]:
        return {word for form in forms for each in known for word in each.forms.get(form, ())}

    def meanings_of(word: str) -> frozenset[Meaning]:
        return frozenset(meaning for each in known for meaning in each.meanings.get((word,), ()))

    if (exact := words_for([typed])) or len(typed) < 3 or not typed.isalpha():
        return exact
    slips = {slip for slip in _slips(typed) if len(slip) > 2}
    near = {word for word in words_for(slips) if not meanings_of(word) & _TAKE_NO_SLIPS}
    if not near or any("no" in meanings_of(word) for word in near):
        return set()
    if names := {word for each in known for word in each.name_words & near}:
        near = names & slips or names
        if len({*map(meanings_of, near)}) > 1:
            return set()  # "Cheron" may be the one of Charon and Chiron that is not in the hand
    if not any(is_word(typed, language) for language in _DICTIONARIES):
        return near

    def is_likely(word: str) -> bool:
        if word in names:
            return len(typed) > 4 or (len(word) > 3 and word in slips)
        # A verb that ends otherwise is in another person or tense.
        return len(word) > 4 and word[-1] == typed[-1] and word not in _common().forms

    # A real word needs company: "discord Pluto" has a slip, and "Mark" by itself is not Mars.
    return {word for word in near if is_on_topic and word[0] == typed[0] and is_likely(word)}


def _slips(word: str) -> Iterator[str]:
    for place in range(len(word) + 1):
        head, tail = word[:place], word[place:]
        yield head + tail[1:]
        yield head + tail[1:2] + tail[:1] + tail[2:]
        for letter in ascii_lowercase:
            yield head + letter + tail
            yield head + letter + tail[1:]


def _first_term(words: Sequence[set[str]], known: Sequence[Vocabulary]) -> tuple[int, set[Meaning]]:
    """The length and the meanings of the longest term with which `words` begin."""
    found = [
        (len(term), meanings)
        for each in known
        for term, meanings in each.meanings.items()
        if term
        and term[0] in words[0]
        and len(term) <= len(words)
        and all(word in options for word, options in zip(term, words, strict=False))
    ]
    longest = max((length for length, _ in found), default=0)
    return longest, {each for length, meanings in found if length == longest for each in meanings}
