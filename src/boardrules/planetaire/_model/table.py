"""A player's table, as views and saves show it."""

from typing import Final

from attrs import frozen

from boardrules.planetaire._cards import Card


@frozen(kw_only=True)
class Suite:
    """A laid suite."""

    planet: Card
    """The planet that it counts as, even if Planet X lies in that one's place."""
    cards: tuple[Card, ...]
    """That planet or Planet X, and then the moons and moon wilds."""
    fresh: tuple[Card, ...]
    """What must stay this turn: all its cards if it was just laid, or wilds just put in."""


@frozen(kw_only=True)
class Table:
    """What a player has laid. Filling it goes out."""

    inner: Suite | None
    """The suite of Mercury, Venus, Earth or Mars."""
    outer: Suite | None
    """The suite of Jupiter, Saturn, Uranus, Neptune or Pluto."""
    asteroids: tuple[Card, ...]
    """The asteroids, and the wilds that lie as asteroids."""
    comets: tuple[Card, ...]
    """The comets, and the wilds that lie as comets."""
    fresh: tuple[Card, ...]
    """Wilds laid this turn as asteroids or comets, which cannot be taken until the next."""

    @property
    def suites(self) -> tuple[Suite, ...]:
        """The suites that are laid, the inner one first."""
        return tuple(suite for suite in (self.inner, self.outer) if suite)

    @property
    def cards(self) -> tuple[Card, ...]:
        """Every card on the table."""
        in_suites = (card for suite in self.suites for card in suite.cards)
        return (*in_suites, *self.asteroids, *self.comets)


NOTHING_LAID: Final = Table(inner=None, outer=None, asteroids=(), comets=(), fresh=())
