"""Categories, the cards that carry them, and what makes a deck."""

from collections.abc import Iterable

from attrs import field, frozen

from boardrules.core.errors import SetupError
from boardrules.core.wording.phrases import describe
from boardrules.rakieta._model.answers import answer_fault
from boardrules.words import spelling

LONGEST_NAME = 200


def _name(name: str) -> str:
    if not isinstance(name, str) or not spelling(name):
        raise SetupError(f"A category needs a name, not {describe(name)}.")
    if fault := answer_fault(name.strip(), LONGEST_NAME):
        raise SetupError(f"The category {describe(name)} {fault}.")
    return name.strip()


def _samples(samples: Iterable[str]) -> tuple[str, ...]:
    if isinstance(samples, str | set | frozenset) or not isinstance(samples, Iterable):
        raise SetupError(f"Samples are a list of answers, not {describe(samples)}.")
    by_spelling: dict[str, str] = {}
    for sample in samples:
        if not isinstance(sample, str):
            raise SetupError(f"A sample is text, not {describe(sample)}.")
        if fault := answer_fault(sample.strip()):
            raise SetupError(f"The sample {describe(sample)} {fault}.")
        by_spelling.setdefault(spelling(sample), sample.strip())
    by_spelling.pop("", None)
    return tuple(by_spelling.values())


@frozen(cache_hash=True)
class Category:
    """What the players write about, with sample answers for bots, most likely first.

    Blank samples and repeats of one spelling are dropped.
    """

    name: str = field(converter=_name)
    samples: tuple[str, ...] = field(default=(), converter=_samples)


def _pair(categories: Iterable[Category | str]) -> tuple[Category, Category]:
    if isinstance(categories, str | set | frozenset) or not isinstance(categories, Iterable):
        raise SetupError(f"A card takes a pair of categories, not {describe(categories)}.")
    both = [each if isinstance(each, Category) else Category(each) for each in categories]
    if len(both) != 2:
        raise SetupError(f"A card has two categories, not {len(both)}.")
    if spelling(both[0].name) == spelling(both[1].name):
        raise SetupError(f"The category {describe(both[1].name)} is repeated on one card.")
    return both[0], both[1]


@frozen
class Card:
    """Two categories, of which the leader chooses one: `Card(("Pets", "Rivers"))`."""

    categories: tuple[Category, Category] = field(converter=_pair)


def names_on(card: Card) -> tuple[str, str]:
    first, second = card.categories
    return first.name, second.name


def first_repeat(cards: Iterable[Card]) -> tuple[str, int, int] | None:
    """A category that two cards share, and the indexes of the earlier and the later card."""
    seen: dict[str, int] = {}
    for index, card in enumerate(cards):
        for category in card.categories:
            earlier = seen.setdefault(spelling(category.name), index)
            if earlier != index:
                return category.name, earlier, index
    return None
