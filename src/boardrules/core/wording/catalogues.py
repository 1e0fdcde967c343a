"""The translations. Each language is a gettext catalogue in `boardrules/locales/`."""

from functools import lru_cache
from typing import TYPE_CHECKING, Final

if TYPE_CHECKING:
    from gettext import NullTranslations

SOURCE_LOCALE: Final = "en"
"""The language of the source, which needs no catalogue."""


@lru_cache(maxsize=1)
def locales() -> tuple[str, ...]:
    """The languages that the library speaks, as the `locale` of `say`.

    >>> locales()
    ('en', 'pl')
    """
    from importlib.resources import files  # slow to import, and English does without

    names = (file.name for file in (files("boardrules") / "locales").iterdir())
    return SOURCE_LOCALE, *sorted(name[:-3] for name in names if name.endswith(".mo"))


@lru_cache(maxsize=16)
def catalogue(locale: str) -> "NullTranslations":
    from gettext import GNUTranslations
    from importlib.resources import files

    with (files("boardrules") / "locales" / f"{locale}.mo").open("rb") as file:
        return GNUTranslations(file)
