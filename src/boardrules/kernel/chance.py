"""SHAKE-256 (FIPS 202) for the shuffles, and SplitMix64 for the bots."""

from typing import Annotated, Final

import numpy as np

from .compiling import Array, compiled, constant, on_stack, record, rotated, set_of

_LANES: Final = 25
_RATE: Final = 17
"""The lanes that take input and give output. Our messages all fit in them."""
_ROUNDS: Final = 24


def _round_constants() -> list[int]:
    bits, register = [], 1
    for _ in range(7 * _ROUNDS):
        bits.append(register & 1)
        register = register << 1 ^ (0x171 if register & 0x80 else 0)
    return [set_of(2**j - 1 for j in range(7) if bits[7 * n + j]) for n in range(_ROUNDS)]


def _rotations() -> list[int]:
    offsets, x, y = [0] * _LANES, 1, 0
    for step in range(1, _LANES):
        offsets[x + 5 * y] = step * (step + 1) // 2 % 64
        x, y = y, (2 * x + 3 * y) % 5
    return offsets


_IOTA: Final = constant(_round_constants())
_RHO: Final = constant(_rotations())
_PI: Final = constant(y + 5 * ((2 * x + 3 * y) % 5) for y in range(5) for x in range(5))


@record
class Sponge:
    """Wipe it, `absorb` a message, `seal` it, and then `squeeze` words from it."""

    lanes: Annotated[Array[int], _LANES]
    used: int
    """Bytes absorbed, and after sealing, lanes squeezed."""


@record
class _Workings:
    columns: Annotated[Array[int], 5]
    moved: Annotated[Array[int], _LANES]


new_sponge, _new_workings = on_stack(Sponge), on_stack(_Workings)


@compiled
def absorb(sponge: Sponge, byte: int) -> None:
    sponge.lanes[sponge.used >> 3] ^= (byte & 0xFF) << 8 * (sponge.used & 7)
    sponge.used += 1


@compiled
def seal(sponge: Sponge) -> None:
    absorb(sponge, 0x1F)
    sponge.lanes[_RATE - 1] ^= 1 << 63
    sponge.used = _RATE


@compiled
def squeeze(sponge: Sponge) -> int:
    """The next eight bytes, as a little-endian word."""
    if sponge.used == _RATE:
        _permute(sponge)
        sponge.used = 0
    sponge.used += 1
    return sponge.lanes[sponge.used - 1]


@compiled
def _permute(sponge: Sponge) -> None:
    """Keccak-f[1600]."""
    workings = _new_workings()
    lanes, columns, moved = sponge.lanes, workings.columns, workings.moved
    for number in range(_ROUNDS):
        for x in range(5):
            columns[x] = lanes[x] ^ lanes[x + 5] ^ lanes[x + 10] ^ lanes[x + 15] ^ lanes[x + 20]
        for x in range(5):
            theta = columns[(x + 4) % 5] ^ rotated(columns[(x + 1) % 5], 1)
            for y in range(5):
                moved[_PI[x + 5 * y]] = rotated(lanes[x + 5 * y] ^ theta, _RHO[x + 5 * y])
        for y in range(5):
            for x in range(5):
                chi = ~moved[(x + 1) % 5 + 5 * y] & moved[(x + 2) % 5 + 5 * y]
                lanes[x + 5 * y] = moved[x + 5 * y] ^ chi
        lanes[0] ^= _IOTA[number]


@compiled
def fair_choice(word: int, choices: int) -> int:
    """The unsigned word's remainder, or -1 for the few highest words, which would bias it."""
    size = np.uint64(choices)
    if -choices < word < 0 and -word <= np.int64(np.uint64(-choices) % size):
        return -1
    return int(np.uint64(word) % size)


LUCK_STEP: Final = 0x9E3779B97F4A7C15 - 2**64
"""SplitMix64 adds this to its state, and then gives `mixed(state)`."""


@compiled
def mixed(state: int) -> int:
    word = np.uint64(state)
    word = (word ^ word >> np.uint64(30)) * np.uint64(0xBF58476D1CE4E5B9)
    word = (word ^ word >> np.uint64(27)) * np.uint64(0x94D049BB133111EB)
    return int(word ^ word >> np.uint64(31))


@compiled
def below(word: int, limit: int) -> int:
    """A number from 0 to `limit` - 1, from the upper half of a random word."""
    return (word >> 32 & 0xFFFFFFFF) * limit >> 32
