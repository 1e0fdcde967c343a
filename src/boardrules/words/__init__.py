"""When two answers are one word. Internal: the public names are in `boardrules.rakieta`."""

from ._judge import doubtful_pairs, group_words, known_shares, non_answers, same_word, why_same
from ._lexicon import is_word
from ._spelling import Reason, spelling

__all__ = [
    "Reason",
    "doubtful_pairs",
    "group_words",
    "is_word",
    "known_shares",
    "non_answers",
    "same_word",
    "spelling",
    "why_same",
]
