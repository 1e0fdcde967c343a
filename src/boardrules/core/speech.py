"""Speaking to players: `say`, the language and names that an app passes in, and refusals."""

from collections.abc import Callable, Mapping, Sequence
from types import MappingProxyType

from .errors import IllegalMove, NotationError, SetupError
from .phrases import (
    SOURCE_LOCALE,
    Phrase,
    Voice,
    counted,
    describe,
    listing,
    locales,
    phrase,
    printable,
    suggestion,
)


def say(
    thing: object,
    *,
    locale: str = "en",
    names: Sequence[str] | None = None,
    card_names: Mapping[str, str] | None = None,
) -> str:
    """The words in which a player should read `thing`.

    Args:
        thing: An error, event, move, outcome, hint, score line or judge's reason, or a Planetaire
            card or one of its facts. A move is said as a button would say it.
        locale: The language, `"en"` or `"pl"`. A region, as in `"pl-PL"`, is ignored.
        names: The players' names by seat, in place of "Seat 0" and so on.
        card_names: Your own names for cards, by their ids.

    >>> from boardrules import planetaire
    >>> say(planetaire.WentOut(seat=1), names=["Ola", "Jan"])
    'Jan goes out.'
    """
    voice = voice_for(locale, names, card_names)
    if isinstance(thing, Phrase) or (hasattr(thing, "_phrase") and not isinstance(thing, type)):
        return voice(thing)
    # Other packages' games have their own words, in one language.
    if not isinstance(thing, type):
        if callable(sentence := getattr(thing, "sentence", None)):
            return printable(sentence(names))
        if isinstance(thing, getattr(getattr(thing, "game", None), "move_type", ())):
            return printable(str(thing))
    raise SetupError(
        f"There are no words for {describe(thing)}. Pass an error, event, move, card, outcome, "
        "score line or reason. A view and a round's result have their own text()."
    )


def voice_for(
    locale: str,
    names: Sequence[str] | None = None,
    card_names: Mapping[str, str] | None = None,
    players: int = 0,
) -> Voice:
    """The voice for a caller's arguments, among which are names for at least `players` seats."""
    if card_names is not None and not (
        isinstance(card_names, Mapping)
        and all(isinstance(text, str) for pair in card_names.items() for text in pair)
    ):
        raise SetupError('card_names maps ids to names, as in {"io": "Jo"}.')
    name_of = None if names is None else _namer(names, players)
    return Voice(check_locale(locale), name_of, card_names)


def check_locale(locale: object) -> str:
    """The language of `locale`, which may be written as in "pl", "pl-PL" or "pl_PL.UTF-8"."""
    tag = locale[:8].lower() if isinstance(locale, str) else ""
    language = tag.replace("_", "-").partition("-")[0]
    if language != SOURCE_LOCALE and language not in locales():
        known = listing(map(describe, locales()), "or")
        raise SetupError(f"The locale must be {known}, not {describe(locale)}.", code="bad_locale")
    return language


def seat_label(voice: Voice, seat: int, viewer: int | None) -> str:
    """The name over a seat in a table or a picture."""
    return voice(phrase("{seat:player} (you)", seat=seat)) if seat == viewer else voice.player(seat)


def _namer(names: Sequence[str], players: int) -> Callable[[int], str]:
    if isinstance(names, str) or not isinstance(names, Sequence):
        raise SetupError(f"names must be a list with a name for each seat, not {describe(names)}.")
    if len(names) < players:
        raise SetupError(f"Expected {counted(players, 'name')}, one a seat, not {len(names)}.")
    for name in names:
        if not isinstance(name, str):
            raise SetupError(f"A name is text, not {describe(name)}.")

    def name_of(seat: int) -> str:
        if seat >= len(names):
            raise SetupError(f"There is no name for seat {seat}.")
        return names[seat]

    return name_of


class Refusals:
    """A table of messages by code: `raise refuse("not_in_hand", card=card)`.

    Where the words depend on the values, the entry is a function that is given them by name.
    """

    def __init__(self, **messages: Phrase | Callable[..., Phrase]) -> None:
        self.messages = MappingProxyType(messages)

    def __call__(self, code: str, /, **values: object) -> IllegalMove:
        entry = self.messages[code]
        words = entry if isinstance(entry, Phrase) else entry(**values)
        return IllegalMove(words.given(**values), code)


refuse = Refusals(
    game_over=phrase("The game is over: no more moves can be made."),
    not_your_turn=phrase("It is not your turn: the game is waiting for {to_move:player}."),
    not_a_move=phrase(
        "This is not a move of {game}: it is {given}. Use its legal_moves or parse_move."
    ),
    seat_needed=phrase("Several players could make this move: say whose it is, with seat=."),
    already_resigned=phrase("{seat:player} has resigned, and takes no further part."),
    variant=phrase("{reason}"),
)


def not_a_move(text: str, keyword: str, forms: Mapping[str, object]) -> NotationError:
    """`forms` shows how the move that begins with each keyword is written."""
    if keyword in forms:
        message = phrase("{text} is not a move: write it like {form}.", form=forms[keyword])
        return NotationError(message.given(text=describe(text), keyword=keyword), code="bad_form")
    keywords = tuple(forms)
    hint = suggestion(keyword, forms) or phrase(" A move begins with {words:or}.", words=keywords)
    message = phrase("{text} is not a move.{hint}", text=describe(text), hint=hint)
    return NotationError(message.given(keywords=keywords), code="unknown_move")
