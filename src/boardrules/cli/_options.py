"""The options that commands share, and how they become any game's players, seed and rules."""

from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Annotated, Any, TypeAlias

import attrs
import typer

from boardrules.core.annotations import bounds_of, choices_of, field_types, optional_of
from boardrules.core.errors import SetupError
from boardrules.core.game import AnyGame
from boardrules.core.shuffle import check_seed, random_seed
from boardrules.core.wording.phrases import describe, suggestion
from boardrules.core.wording.text import listing

_GAME = typer.Argument(metavar="GAME", help="planetaire, rakieta or another installed game.")
GameName: TypeAlias = Annotated[str, _GAME]
OptionalGameName: TypeAlias = Annotated[str | None, _GAME]
PlayersOption: TypeAlias = Annotated[
    int | None, typer.Option("--players", metavar="N", help="How many seats there are.")
]
SeedOption: TypeAlias = Annotated[
    int | None, typer.Option("--seed", metavar="N", help="The same seed gives the same deals.")
]
RuleOption: TypeAlias = Annotated[
    list[str] | None,
    typer.Option(
        "--rule", metavar="NAME=VALUE", help="A rule option, as in teams=true. Repeatable."
    ),
]
DeckOption: TypeAlias = Annotated[
    Path | None, typer.Option("--deck", metavar="FILE", help="Your own Rakieta deck, as CSV.")
]

_BOOLS = {"true": True, "yes": True, "on": True, "1": True}
_BOOLS |= {"false": False, "no": False, "off": False, "0": False}


def rules_from(game: AnyGame, settings: Sequence[str] | None, deck: Path | None = None) -> Any:
    """The game's Rules from `NAME=VALUE` texts, of which a later one wins, and a deck's file."""
    hints = field_types(game.rules_type) if attrs.has(game.rules_type) else {}
    values = dict(_setting(game, hints, text) for text in settings or ())
    if deck is not None:
        values["deck"] = _deck(game, hints, deck)
    return game.rules_type(**values)


def players_from(game: AnyGame, players: int | None, rules: Any) -> int:
    """`--players`, or else the fewest above one with whom a game under `rules` can start."""
    if players is not None:
        game.new_game(players, seed=0, rules=rules)
        return players
    counts = sorted(game.player_counts, key=lambda count: count == 1)
    for count in counts:
        try:
            return players_from(game, count, rules)
        except SetupError:
            continue
    return players_from(game, counts[0], rules)


def seed_from(seed: int | None) -> int:
    """`--seed`, or else a secret one."""
    return random_seed() if seed is None else check_seed(seed)


def _setting(game: AnyGame, hints: Mapping[str, Any], text: str) -> tuple[str, Any]:
    given, equals, value = text.partition("=")
    name = given.strip().lower().replace("-", "_")
    if name not in hints:
        known = f"its rules are {listing(hints)}" if hints else "it has no rule options"
        raise SetupError(
            f"{game.name} has no rule {describe(given)}: {known}.{suggestion(name, hints)}"
        )
    if not equals and hints[name] is not bool:
        raise SetupError(f"The rule {name} needs a value: write {name}=VALUE.")
    return name, _value(name, hints[name], value.strip() if equals else "true")


def _value(name: str, hint: Any, text: str) -> Any:
    inner = optional_of(hint)
    if inner and text.lower() in ("none", "null"):
        return None
    hint = inner or hint
    if hint is str:
        return text
    if choices := _BOOLS if hint is bool else choices_of(hint):
        by_text = {str(key).lower(): choice for key, choice in choices.items()}
        if text.lower() in by_text:
            return by_text[text.lower()]
        names = ["true", "false"] if hint is bool else [*by_text]
        wanted = listing([*names, "none"] if inner else names, "or")
    elif bounds_of(hint) or hint is float:
        try:
            return float(text) if hint is float else int(text)
        except ValueError:
            wanted = "a number" if hint is float else "a whole number"
    else:
        other_way = ": use --deck FILE" if name == "deck" else ""
        raise SetupError(f"The rule {name} cannot be written as text{other_way}.")
    raise SetupError(f"{name} must be {wanted}, not {describe(text)}.")


def _deck(game: AnyGame, hints: Mapping[str, Any], path: Path) -> object:
    from boardrules import rakieta

    if hints.get("deck") != field_types(rakieta.Rules)["deck"]:
        raise SetupError(f"--deck loads Rakieta's cards, which {game.name} does not use.")
    return rakieta.load_deck(path)
