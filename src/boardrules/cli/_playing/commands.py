"""The words that people type at a prompt. Each is understood in English and in their language."""

import unicodedata

from boardrules.core.phrases import Voice, in_context

_LONGEST_WORD = 40
_WORDS = (
    in_context("typed to stop the game", "quit"),
    in_context("typed for help", "help"),
    in_context("typed for a bot's advice", "hint"),
    in_context("typed when someone goes", "leave"),
    in_context("typed when someone comes", "join"),
    in_context("typed to change a field", "write"),
    in_context("typed to name the fourth field", "rocket"),
    in_context("typed to hand a sheet in", "done"),
    in_context("typed to accept a near miss", "yes"),
    in_context("typed to make answers one word", "join"),
    in_context("typed to take an answer out of its group", "part"),
    in_context("typed to count an answer as blank", "strike"),
    in_context("typed to count an answer again", "unstrike"),
    in_context("typed to go back to the judge's verdict", "reset"),
)


class Commands:
    def __init__(self, locale: str) -> None:
        voice = Voice(locale)
        self._english = {_unaccented(voice(word)): str(word) for word in _WORDS}

    def split(self, line: str) -> tuple[str, str]:
        """The first word of `line`, in English if it is one of ours, and the rest."""
        word, rest, *_ = *line.split(maxsplit=1), "", ""
        if len(word) > _LONGEST_WORD:
            return word, rest
        return self._english.get(_unaccented(word), word.lower()), rest

    def means(self, line: str, command: str) -> bool:
        return self.split(line) == (command, "")


def _unaccented(word: str) -> str:
    letters = unicodedata.normalize("NFD", word.lower().replace("ł", "l"))
    return "".join(letter for letter in letters if not unicodedata.combining(letter))
