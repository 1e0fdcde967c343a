"""Strategies for games in which people write words, such as Rakieta."""

from hypothesis import strategies as st

from boardrules.core.errors import SetupError
from boardrules.core.numbers import Between
from boardrules.core.phrases import describe
from boardrules.testing._examples import WORDS

_LONGEST_ANSWER = 100
_PLAYERS = Between(1, 10_000)


def answers() -> st.SearchStrategy[str]:
    """One line of up to 100 characters. Most come from a short list, so that they often match."""
    one_line = st.characters(exclude_categories=["Cs", "Cc", "Zl", "Zp"])
    anything = st.text(one_line, max_size=_LONGEST_ANSWER)
    pools = [st.sampled_from(("", *WORDS[:5])), st.sampled_from(WORDS), anything]
    return st.sampled_from([pools[0], *pools]).flatmap(lambda pool: pool)


def sheets(
    *, players: int | None = None, words: st.SearchStrategy[str] | None = None
) -> st.SearchStrategy[tuple[tuple[str, str, str, str], ...]]:
    """A round's sheets, one a seat, each with four of `words`: 1, 2, 3 and ROCKET.

    There are 2 to 8 sheets unless `players` says how many.
    """
    word = answers() if words is None else words
    if not isinstance(word, st.SearchStrategy):
        raise SetupError(f"words must be a Hypothesis strategy, not {describe(words)}.")
    fewest, most = (2, 8) if players is None else (_PLAYERS.check(players, "players"),) * 2
    return st.lists(st.tuples(word, word, word, word), min_size=fewest, max_size=most).map(tuple)
