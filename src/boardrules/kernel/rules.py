"""Scores a round, and finds who leads."""

from boardrules.kernel.compiling import compiled
from boardrules.kernel.game import AREA_COUNT, Game, side_of
from boardrules.planetaire._batch.model.cards import ASTEROIDS, COMETS, INNER, OUTER, VALUE
from boardrules.planetaire._batch.model.piles import add, new_cards, value_of
from boardrules.planetaire._batch.model.places import Place, laid_value
from boardrules.planetaire._batch.tools.bits import count, each, has
from boardrules.planetaire._batch.tools.records import copy_into


@compiled
def score_round(game: Game) -> None:
    """Add the round's points to the scores, and its new planets to the Tours."""
    if game.players == 1:
        _note_cards_shown(game)
    else:
        for seat in range(game.players):
            points = _points(game, seat)
            for partner in each(side_of(game, seat)):
                game.seats[partner].score += points
    for seat in range(game.players):
        for zone in range(INNER, OUTER + 1):
            suite = game.seats[seat].table[zone]
            for partner in each(side_of(game, seat)):
                game.seats[partner].tour |= (suite.size > 0) << suite.planet


@compiled
def _points(game: Game, seat: int) -> int:
    player = game.seats[seat]
    points = laid_value(player.table[ASTEROIDS]) + laid_value(player.table[COMETS])
    for zone in range(INNER, OUTER + 1):
        if _scores(game, seat, zone):
            points += _worth(game, player.table[zone])
    return points + (
        game.rules.going_out_bonus if seat == game.went_out else -value_of(player.hand)
    )


@compiled
def _scores(game: Game, seat: int, zone: int) -> bool:
    """Whether a suite is of a new planet, and the partner has not laid a better one of it."""
    suite = game.seats[seat].table[zone]
    if suite.size == 0 or has(game.seats[seat].tour, suite.planet):
        return False
    for partner in each(side_of(game, seat) & ~(1 << seat)):
        other = game.seats[partner].table[zone]
        if other.size and other.planet == suite.planet:
            # Of two equal suites, the lower seat's counts.
            return _worth(game, suite) + (seat < partner) > _worth(game, other)
    return True


@compiled
def _worth(game: Game, suite: Place) -> int:
    return laid_value(suite) + (game.rules.planet_multiplier - 1) * VALUE[suite.cards[0]]


@compiled
def _note_cards_shown(game: Game) -> None:
    """In solitaire, the cards on the score sheet are seen not to be among the nine removed."""
    shown, player = new_cards(), game.seats[0]
    copy_into(shown, player.hand)
    for area in range(AREA_COUNT):
        for slot in range(player.table[area].size):
            add(shown, player.table[area].cards[slot])
    for card in each(shown.faces):
        while game.in_play.counts[card] < shown.counts[card]:
            add(game.in_play, card)


@compiled
def longest_tour(game: Game) -> int:
    longest = 0
    for seat in range(game.players):
        longest = max(longest, count(game.seats[seat].tour))
    return longest


@compiled
def leaders(game: Game, planets: int) -> int:
    """The set of seats with the most points among those that have toured this many planets."""
    seats = best = 0
    for seat in range(game.players):
        player = game.seats[seat]
        if count(player.tour) >= planets:
            if seats == 0 or player.score > best:
                seats, best = 0, player.score
            seats |= (player.score == best) << seat
    return seats
