"""The whole of SGJP, the dictionary inside Morfeusz 2.

Morfeusz inflects any lemma but cannot list them, so the list is read from the keys of the
automaton that its generator uses. That is laid out as in the Linux wheel of the pinned version.
"""

import re
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

import morfeusz2

_HEADER = b"\x8f\xc2\xbc\x1b\x15\x01"  # Magic number, format 21, compact layout 1.
_FIRST_STATE = 257  # After the table that gives each common byte a six-bit code.


class Lexeme(NamedTuple):
    """One entry of the dictionary. Homonyms are separate entries with the same lemma."""

    lemma: str
    forms: list[tuple[str, str, str]]  # Form, tag, and usage labels such as daw. (archaic).
    names: frozenset[str]  # For a noun: common, or the kinds of proper name that it is.


def licence() -> str:
    morfeusz = morfeusz2.Morfeusz()
    return f"{morfeusz.dict_id()}\n\n{morfeusz.dict_copyright().strip()}\n"


def lexemes() -> Iterator[Lexeme]:
    morfeusz = morfeusz2.Morfeusz(analyse=False, praet="composite")
    for lemma in _lemmas():
        forms, names = defaultdict(list), defaultdict(set)
        for form, homonym, tag, kinds, labels in morfeusz.generate(lemma):
            forms[homonym].append((form, tag, ",".join(labels)))
            names[homonym].update(kinds)
        for homonym, found in forms.items():
            yield Lexeme(lemma, found, frozenset(names[homonym]))


def _lemmas() -> list[str]:
    library = Path(morfeusz2.__file__).with_name("libmorfeusz2.so").read_bytes()
    _analyser, generator = (found.end() for found in re.finditer(_HEADER, library))
    size = int.from_bytes(library[generator : generator + 4])
    keys = (key.decode() for key in _keys(library[generator + 4 :][:size]))
    return sorted(key for key in keys if re.fullmatch(r"[^\W\d_]+(-[^\W\d_]+)*", key))


def _keys(automaton: bytes) -> Iterator[bytes]:
    byte_of_code = {code: byte for byte, code in enumerate(automaton[:256])}
    pending = [(_FIRST_STATE, b"")]
    while pending:
        at, key = pending.pop()
        accepting, transitions = divmod(automaton[at], 128)
        at += 1
        if transitions == 127:
            transitions, at = automaton[at], at + 1
        if accepting:
            yield key
            at += 2 + int.from_bytes(automaton[at : at + 2])
        for _ in range(transitions):
            code, width = divmod(automaton[at], 4)
            byte = byte_of_code[code] if code else automaton[at + 1]
            at += (1 if code else 2) + width
            pending.append((at + int.from_bytes(automaton[at - width : at]), key + bytes([byte])))
