"""Whatever `to_json` writes loads again, or it is refused by name before anything is saved."""

import json
from enum import Enum, Flag
from typing import Generic, Literal, TypeVar

import attrs
import pytest

import boardrules as br
from boardrules import planetaire, rakieta
from tests.testing.toys import race

T = TypeVar("T")


@attrs.frozen
class Piece:
    size: int


@attrs.frozen
class King(Piece):
    crown: str


@attrs.frozen
class Box(Generic[T]):
    item: T


@attrs.frozen
class Tree:
    children: "tuple[Tree, ...]"


@attrs.frozen
class Doubled:
    half: int
    whole: int = attrs.field(init=False)

    @whole.default
    def _twice(self):
        return 2 * self.half


Weight, Colour = Enum("Weight", {"LIGHT": 0.5}), Flag("Colour", "RED BLUE")


def move_holding(hint, value):
    move_type = attrs.make_class("Move", {"part": attrs.field(type=hint)}, frozen=True)
    move_type.__annotations__ = {"part": hint}
    race(dice=False, events=False, move_type=move_type)
    return move_type(value)


@pytest.mark.parametrize(
    ("hint", "value"),
    [
        (Piece, Piece(1)),
        (Doubled, Doubled(2)),
        (Literal["x", None], None),
        (Literal["x", None], "x"),
    ],
)
def test_it_comes_back(hint, value):
    move = move_holding(hint, value)
    assert br.from_json(br.to_json(move), type(move)) == move


@pytest.mark.parametrize(
    ("hint", "value", "named"),
    [
        (Piece, King(1, "gold"), "King"),
        (int, 2**60, "whole number"),
        (Weight, Weight.LIGHT, "Weight"),
        (Colour, Colour.RED | Colour.BLUE, "Colour"),
        (Box[int], Box(1), "Box"),
        (Tree, Tree(()), "contains itself"),
    ],
)
def test_it_is_refused(hint, value, named):
    with pytest.raises(br.BoardRulesError, match=named):
        br.to_json(move_holding(hint, value))


def test_a_step_in_the_player_counts_is_kept():
    game = race(dice=False, events=False, player_counts=range(2, 5, 2))
    with pytest.raises(br.SetupError, match="2 or 4 players, not 3"):
        game.new_game(3, seed=0)


@pytest.mark.parametrize(
    ("value", "cls"),
    [
        (planetaire.Rules(copies={"io": 0}, steal_wilds=True), planetaire.Rules),
        (rakieta.Rules(avoid=["Pets"], language="pl"), rakieta.Rules),
        (planetaire.score_round([["venus"], []], ["io", ""]), planetaire.RoundResult),
        (rakieta.score_round([["cat", "", "", ""]] * 2), rakieta.RoundResult),
        (br.Outcome(winners=(1,), reason="last_round", capped=False, tie_break="hits"), br.Outcome),
        (rakieta.builtin_deck("pl"), tuple[rakieta.Card, ...]),
    ],
)
def test_the_parts_that_apps_store_are_documents(value, cls):
    assert br.from_json(br.to_json(value), cls) == value


def test_a_whole_number_may_be_written_with_a_point():
    document = br.to_data(rakieta.Choose(1))
    document["data"]["number"] = 1.0
    assert br.from_json(json.dumps(document), rakieta.Move) == rakieta.Choose(1)
