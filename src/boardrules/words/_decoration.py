"""What is typed round an answer and not read aloud: emoji, smileys, asterisks and numbering."""

import re

# Fixed ranges, not Unicode categories, so that Python versions agree.
_PICTURES = "©®•‣⁃\u20e3\u2190-\u21ff\u2300-\u23ff\u25a0-\u27bf\u2b00-\u2bff\U0001f000-\U0001faff"
_DASHES = r"\-‐‑‒–—―−"
_MONTHS = (
    "stycz|lut|mar[cz]|kwie[tc]|maja?$|czerw[ci]|lip[ci]|sierp[ni]|wrze[sś]|pa[zź]dz|listop|grud"
)

_SMILEY = r"[:;=]['\-^]?(?:[()\[\]|/\\*>]+|(?:d+|p+|o|3|s|x)(?!\w))|</?3+(?!\d)|\^[_.\-]?\^|-[_.]-"
# Letters are a smiley only when they stand alone.
_LETTER_SMILEY = r"(?<![^ ])(?:xd+|o[_.]o|t_t|uwu)(?![^ ])"
_ANYWHERE = re.compile(rf"^\d\u20e3|[{_PICTURES}]|{_SMILEY}|{_LETTER_SMILEY}")
# "3. maja" is a date, and 1.5 is a number.
_NUMBERING = re.compile(
    rf"(?:[(#]?\d\d?(?:[.):]+| [{_DASHES}] )|[a-d]\)|#\d ) ?(?![\d ]|{_MONTHS})"
)
# A dash before a digit is a minus, and a star after one letter or digit is a grade.
_BEFORE = re.compile(rf"(?:[ *_~^=|/\\<>()\[\]{{}}.,;:!?\"'„“”«»‘’#]|\+ |[{_DASHES}](?!\d))*")
_AFTER = " *_~^=|/\\<>()[]{}.,;:!?\"'„“”«»‘’-‐‑‒–—―−"
_GRADE = re.compile(r"\w\*")
_NO_ANSWER = re.compile(rf"[{_DASHES}_/\\ .]+")


def undecorated(text: str) -> str:
    """The spelling `text` with no decoration, unless decoration is all that it has."""
    if text.isalnum() or _GRADE.fullmatch(text):
        return text
    bare = " ".join(_ANYWHERE.sub(" ", text).split()).lstrip("*_ ")
    if numbering := _NUMBERING.match(bare):
        bare = bare[numbering.end() :] or bare
    return _BEFORE.sub("", bare, count=1).rstrip(_AFTER) or text


def means_no_answer(text: str) -> bool:
    """Whether the spelling `text` is only a dash or a line, as typed for "no answer"."""
    return bool(_NO_ANSWER.fullmatch(text))
