"""A player's table, as views and saves show it."""

from attrs import frozen

from boardrules.planetaire._model.cards import Card


@frozen(kw_only=True)
class Suite:
    """A laid suite. `planet` is the one it counts as, even if `cards` has planet-x in its place."""

    planet: Card
    cards: tuple[Card, ...]
    fresh: tuple[Card, ...]
    """What must stay this turn: all its cards if it was just laid, or wilds just put in."""


@frozen(kw_only=True)
class Table:
    """What a player has laid. Filling it goes out."""

    inner: Suite | None
    outer: Suite | None
    asteroids: tuple[Card, ...]
    comets: tuple[Card, ...]
    fresh: tuple[Card, ...]
    """Wilds laid this turn as asteroids or comets, which cannot be taken until the next."""

    @property
    def suites(self) -> tuple[Suite, ...]:
        return tuple(suite for suite in (self.inner, self.outer) if suite)

    @property
    def cards(self) -> tuple[Card, ...]:
        """Every card on the table."""
        in_suites = (card for suite in self.suites for card in suite.cards)
        return (*in_suites, *self.asteroids, *self.comets)
