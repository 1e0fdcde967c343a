"""When two answers are one word. Internal: the public names are in `boardrules.rakieta`."""

from boardrules.words._spelling import spelling

__all__ = ["spelling"]
