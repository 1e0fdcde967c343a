"""The reasons that the judge gives."""

from enum import StrEnum


class Reason(StrEnum):
    """One way in which two answers differ and yet are one word."""

    SPELLING = "spelling"
    """Only in case, outer punctuation and the like: Kot!, kot. Never given with another reason."""
    FORM = "form"
    """By inflection: cukierek, cukierki."""
    DIMINUTIVE = "diminutive"
    """As a word and its diminutive, or as two diminutives of it: kwiat, kwiatek."""
    FEMININE = "feminine"
    """As masculine and feminine: nauczyciel, nauczycielka."""
    DIACRITICS = "diacritics"
    """By being typed without diacritics: żółw, zolw."""
    SPACING = "spacing"
    """In hyphens or spaces: hot dog, hot-dog, hotdog."""
    ARTICLE = "article"
    """By a leading English article: the moon, moon."""
