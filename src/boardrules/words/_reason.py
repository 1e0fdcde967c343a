"""The reasons that the judge gives."""

from enum import StrEnum

from boardrules.core.phrases import Phrase, phrase


class Reason(StrEnum):
    """One way in which two answers differ and yet are one word. `say` gives it in words."""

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
    """By an English article: the moon, moon; walk the dog, walk a dog."""
    TYPO = "typo"
    """By a slip of the finger in something that is not a word: zerbra, zebra."""
    SOUND = "sound"
    """By being misspelt as it sounds: rurza, róża; elefant, elephant."""
    VARIANT = "variant"
    """As two spellings in use: colour, color; chipsy, czipsy."""
    SMALL_WORD = "small_word"
    """By a possessive or the English "to": your home, home; to swim, swim."""
    PREPOSITION = "preposition"
    """As a bare noun and its prepositional phrase: mięso, z mięsem."""
    SIGN = "sign"
    """In apostrophes, or by a sign for "and": don't, dont; fish & chips, fish and chips."""
    NUMBER = "number"
    """As digits and words: 7 dwarfs, seven dwarfs."""
    ORDER = "order"
    """In an order of words that keeps the meaning: ogórek kiszony, kiszony ogórek."""
    DECORATION = "decoration"
    """By emoji, smileys, asterisks or numbering: 1. *kot* :), kot."""

    def _phrase(self) -> Phrase:
        return _PHRASES[self]


_PHRASES = {
    Reason.SPELLING: phrase("the same spelling"),
    Reason.FORM: phrase("another form of the word"),
    Reason.DIMINUTIVE: phrase("a diminutive"),
    Reason.FEMININE: phrase("a feminine form"),
    Reason.DIACRITICS: phrase("missing diacritics"),
    Reason.SPACING: phrase("spaces or hyphens"),
    Reason.ARTICLE: phrase("an article"),
    Reason.TYPO: phrase("a typo"),
    Reason.SOUND: phrase("spelling by ear"),
    Reason.VARIANT: phrase("another accepted spelling"),
    Reason.SMALL_WORD: phrase("a small word"),
    Reason.PREPOSITION: phrase("a preposition"),
    Reason.SIGN: phrase("an apostrophe or a sign"),
    Reason.NUMBER: phrase("a number in digits"),
    Reason.ORDER: phrase("another word order"),
    Reason.DECORATION: phrase("decoration"),
}
