"""The rules in words, for the options of one game."""

from collections.abc import Iterator

from boardrules.core.phrases import Phrase, Voice, phrase, plural
from ._cards import names_on
from ._options import Rules
from ._state import points_in_words
from ._views import View

_MOST_AVOIDED_NAMED = 10
_ROUND = (
    phrase('1. The leader draws a card, and picks a category with "choose 1" or "choose 2".'),
    phrase(
        "2. Everyone writes four different answers, at once and in secret, in the fields 1, 2, 3 "
        "and ROCKET. Only the numbered fields are read out, so use ROCKET for a word that you "
        "expect someone else to read."
    ),
    phrase('- "write 1 cat" or "write rocket hot dog" fills a field, and "write 2" clears one.'),
    phrase('- "done" hands your sheet in, blanks and all.'),
    phrase(
        "3. The sheets are opened. Forms of a word and its diminutives are one word, and synonyms "
        "are not. The table has the last word on what is the same and what fits the category, and "
        "the leader gives its verdict."
    ),
    phrase(
        '- "confront" matches only equal spellings. {verdict} also joins words, and strikes one.',
        verdict='confront {"same": [["cat", "kitten"]], "strike": ["table"]}',
    ),
)
_JUDGES = {
    "en": phrase("- The judge proposes a verdict on answers in English."),
    "pl": phrase("- The judge proposes a verdict on answers in Polish."),
    None: phrase("- The judge does not know this game's language, and goes by spelling."),
}
_COMING_AND_GOING = phrase(
    'At any time, "leave" lets the others go on without you, and "join" brings you back or in. '
    '"resign" gives up the game for good.'
)


def rules_text(view: View, locale: str) -> str:
    voice, rules = Voice(locale), view.rules
    paragraphs = [
        " ".join(map(voice, _goal(rules))),
        "\n".join(map(voice, (*_ROUND, _JUDGES[rules.language]))),
        "\n".join(map(voice, _scoring(rules))),
        voice(_COMING_AND_GOING),
    ]
    return "\n\n".join(paragraphs)


def _goal(rules: Rules) -> Iterator[Phrase]:
    yield phrase("Rakieta imprezowa is a party game of guessing what the others will write.")
    yield plural(
        "After {count} round the most points wins, and ROCKET hits break a tie.",
        "After {count} rounds the most points wins, and ROCKET hits break a tie.",
        count=rules.rounds,
    )
    yield phrase("The players take turns to lead a round.")
    if rules.deck:
        yield plural(
            "This table has its own deck of {count} card, with categories such as {names:quoted}.",
            "This table has its own deck of {count} cards, with categories such as {names:quoted}.",
            count=len(rules.deck),
            names=names_on(rules.deck[0]),
        )
    if rules.avoid:
        yield plural(
            "It avoids {count} category while other cards last, such as {names:quoted}.",
            "It avoids {count} categories while other cards last, such as {names:quoted}.",
            count=len(rules.avoid),
            names=rules.avoid[:_MOST_AVOIDED_NAMED],
        )


def _scoring(rules: Rules) -> Iterator[Phrase]:
    yield phrase(
        "Each word scores once. Blanks, struck words and repeats on a sheet score nothing."
    )
    yield phrase(
        "- A word in two or more players' numbered fields, and in no ROCKET, gives each {points}.",
        points=points_in_words(rules.match_points),
    )
    yield phrase(
        "- A word that is read out and is in another player's ROCKET is a hit. Whoever has it in "
        "ROCKET gets {points}, and those who have it in a numbered field get none.",
        points=points_in_words(rules.rocket_points),
    )
    yield (
        phrase("- A word that is only in ROCKETs is a hit too, if two or more players have it.")
        if rules.shared_rockets
        else phrase("- A word that is only in ROCKETs scores nothing, even if it is shared.")
    )
