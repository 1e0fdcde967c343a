"""When two answers are one word. Internal: the public names are in `boardrules.rakieta`."""

from boardrules.words._judge import group_words, same_word, why_same
from boardrules.words._reason import Reason
from boardrules.words._spelling import spelling

__all__ = ["Reason", "group_words", "same_word", "spelling", "why_same"]
