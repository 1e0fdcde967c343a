"""A variant's `extra_moves`."""

from random import Random

import pytest

import boardrules as br
from boardrules import planetaire
from boardrules.planetaire import HouseMove, Rules, Spot, Transfer, card, position
from tests.planetaire.helpers import hand, ids, listed, play, public, refusal, turn
from tests.planetaire.house_moves import give, own, take_pile

STOCK, DISCARDS = Spot("stock"), Spot("discards")


def draw_two(view, card):
    if view.phase == "play" and str(card) == "reverse":
        victim = Spot("hand", (view.seat + 1) % view.players)
        return [Transfer(card, own(view), DISCARDS), *[Transfer(None, STOCK, victim)] * 2]
    return None


MOVES = {"take-pile": take_pile, "give": give, "draw-2": draw_two}
HOUSE = br.variant("planetaire", "house", extra_moves=MOVES)


def with_move(function, hands=("io luna", "titan"), phase="play", **more):
    game = br.variant("planetaire", "odd", extra_moves={"odd": function})
    return position(hands, phase=phase, game=game, **more)


def told(state, text, viewer):
    events = br.step(state, planetaire.parse_move(text))[1]
    return [str(event.seen_by(viewer)) for event in events]


def test_in_the_draw_phase_it_replaces_the_whole_draw():
    state = position(["io", ""], discards="luna reverse", game=HOUSE)
    assert listed(state) == ["draw", "house take-pile"]
    after = play(state, "house take-pile")
    assert (turn(after), hand(after)) == ((0, "play"), "luna io reverse")
    assert (ids(public(after).known[0]), public(after).discards) == ("luna reverse", ())


def test_in_the_play_phase_it_ends_the_turn_and_no_action_card_acts():
    state = position(["reverse io io", "", ""], phase="play", stock="titan rhea", game=HOUSE)
    assert listed(state, "house") == ["house give io", "house give reverse", "house draw-2 reverse"]
    given = play(state, "house give io")
    assert (turn(given), ids(public(given).known[1])) == ((1, "draw"), "io")
    after = play(state, "house draw-2 reverse")
    assert (turn(after), public(after).direction, public(after).turn) == ((1, "draw"), 1, 1)


def test_only_the_owner_of_the_hand_sees_a_card_from_the_stock():
    state = position(["reverse", ""], phase="play", stock="titan rhea", game=HOUSE)
    assert told(state, "house draw-2 reverse", 0) == [
        'Seat 0 plays the house move "draw-2" with Reverse.',
        "From Seat 0's hand to the discards: Reverse.",
        "From the stock to Seat 1's hand: 2 cards.",
        "Seat 1 begins a turn.",
    ]
    assert told(state, "house draw-2 reverse", 1)[2].endswith("hand: Titan and Rhea.")
    after = play(state, "house draw-2 reverse")
    assert (hand(after, 1), public(after).known[1]) == ("titan rhea", ())


def test_the_stock_is_reshuffled_as_for_a_draw_and_gives_nothing_once_it_cannot_be():
    state = position(["reverse", ""], phase="play", stock="titan", rest="discards", game=HOUSE)
    events = br.step(state, HouseMove("draw-2", "reverse"))[1]
    kinds = [type(event).__name__ for event in events]
    assert kinds[2:5] == ["CardsMoved", "Reshuffled", "CardsMoved"]
    assert len(events[3].cards) == 90
    dry = with_move(lambda view, card: [Transfer(None, STOCK, own(view))] * 200, discards="ida")
    assert planetaire.Reshuffled not in map(type, br.step(dry, HouseMove("odd"))[1])
    after = play(dry, "house odd")
    assert (public(after).hand_sizes, ids(public(after).discards)) == ((90, 1), "ida")


def test_the_topmost_copy_leaves_the_discards_and_the_moves_own_card_is_shown():
    def fetch(view, shown):
        return [Transfer(card("rhea"), DISCARDS, own(view))]

    after = play(with_move(fetch, discards="rhea ida rhea eros"), "house odd io")
    assert (ids(public(after).discards), ids(public(after).known[0])) == (
        "rhea ida eros",
        "io rhea",
    )


def test_a_move_with_no_transfers_is_open():
    assert turn(play(with_move(lambda view, card: []), "house odd")) == (1, "draw")


def test_refusals():
    state = position(["io", "", ""], phase="play", game=HOUSE)
    assert refusal(state, "house take-pile") == refusal(state, "house other") == "no_house_move"
    assert refusal(state, "house give luna") == "not_in_hand"
    assert refusal(br.apply(state, planetaire.Resign(), 1), "house give io") == "no_house_move"
    assert refusal(position(["io", ""], phase="forfeit", game=HOUSE), "house x") == "wrong_phase"


def test_a_refusal_names_the_move_or_the_card():
    state = br.apply(position(["io", "", ""], phase="play", game=HOUSE), planetaire.Resign(), 1)
    assert str(br.why_illegal(state, HouseMove("give", "io"))) == (
        'The house move "give" is not open to you now.'
    )
    assert br.why_illegal(state, HouseMove("give", "luna")).params == {"card": "luna"}


def test_it_is_not_listed_while_a_moon_is_due():
    assert listed(with_move(lambda view, card: [], phase="forfeit"), "house") == []


def test_its_label_has_its_name_and_its_card():
    assert br.say(HouseMove("take-pile")) == 'House move "take-pile"'
    assert br.say(HouseMove("give", "io")) == 'House move "give": Io'
    assert br.say(HouseMove("give", "io"), locale="pl").endswith(": Io")


def test_only_a_card_from_the_stock_reveals_something_hidden():
    state = position(["reverse", ""], phase="play", stock="titan", game=HOUSE)
    _, shown, drawn, _ = br.step(state, HouseMove("draw-2", "reverse"))[1]
    assert (shown.reveals_hidden, drawn.reveals_hidden) == (False, True)
    assert drawn.seen_by(0).transfers == (Transfer(None, STOCK, Spot("hand", 1)),) * 2


def test_a_move_with_no_card_is_told_in_either_language():
    state = with_move(lambda view, card: [Transfer(None, STOCK, DISCARDS)], stock="ida")
    assert told(state, "house odd", 1)[0] == 'Seat 0 plays the house move "odd".'
    state = with_move(lambda view, card: [Transfer(None, STOCK, own(view))], stock="ida")
    assert told(state, "house odd", 1)[1] == "From the stock to Seat 0's hand: 1 card."
    moved = planetaire.CardsMoved(source=DISCARDS, target=HAND, count=1, cards=(IO,))
    drawn = planetaire.CardsMoved(source=STOCK, target=DISCARDS, count=1, cards=(IO,))
    in_polish = br.say(moved, locale="pl") + br.say(drawn, locale="pl")
    assert not any(word in in_polish for word in ("hand", "stock", "discards"))


def test_forbid_applies_to_it_and_inside_it_the_legal_moves_leave_it_out():
    def checking(view, card):
        assert not any(isinstance(move, HouseMove) for move in br.legal_moves(view))
        return give(view, card)

    def keep_io(view, move):
        assert move in br.legal_moves(view)
        return "Keep Io." if str(move).endswith(" io") else None

    game = br.variant("planetaire", "house", extra_moves={"give": checking}, forbid=keep_io)
    state = position(["io luna", ""], phase="play", game=game)
    assert listed(state) == ["discard luna", "house give luna"]
    assert refusal(state, "house give io") == "variant"


IO, HAND = card("io"), Spot("hand", 0)


SOURCES = "A source is the mover's hand, the discards or the stock, not"
TARGETS = "A target is the discards or a seat's hand, not"
NONE_FOR_STOCK = "A transfer from the stock has None for its card, and no other does."


@pytest.mark.parametrize(
    ("answer", "cause"),
    [
        (True, "It must return None or a list of transfers, not True."),
        (
            iter([]),
            "It must return None or a list of transfers, not a value of type list_iterator.",
        ),
        ((), "It must return None or a list of transfers, not a value of type tuple."),
        ([IO], "Its list must hold transfers, not a value of type planetaire.Card."),
        ([Transfer(card("mars"), HAND, DISCARDS)], "There is no mars to take from the hand."),
        ([Transfer(IO, HAND, DISCARDS)] * 2, "There is no io to take from the hand."),
        ([Transfer(card("titan"), Spot("hand", 1), HAND)], f"{SOURCES} Spot(area='hand', seat=1)."),
        ([Transfer(None, HAND, DISCARDS)], NONE_FOR_STOCK),
        ([Transfer(IO, STOCK, HAND)], NONE_FOR_STOCK),
        ([Transfer(IO, HAND, STOCK)], f"{TARGETS} Spot(area='stock', seat=None)."),
        ([Transfer(IO, HAND, Spot("inner", 0))], f"{TARGETS} Spot(area='inner', seat=0)."),
        ([Transfer(IO, HAND, Spot("hand", 2))], f"{TARGETS} Spot(area='hand', seat=2)."),
        ([Transfer(IO, HAND, Spot("hand"))], f"{TARGETS} Spot(area='hand', seat=None)."),
        (
            [Transfer(IO, HAND, "discards")],
            "A transfer goes from a Spot to a Spot, and 'discards' is not one.",
        ),
        (
            [Transfer(IO, HAND, Spot("hand", "1"))],
            "A transfer goes from a Spot to a Spot, and Spot(area='hand', seat='1') is not one.",
        ),
        ([Transfer("qq", HAND, DISCARDS)], 'There is no card "qq".'),
        (
            [Transfer(None, STOCK, HAND), Transfer(card("rhea"), HAND, DISCARDS)],
            "There is no rhea to take from the hand.",
        ),
        (
            [Transfer(None, STOCK, HAND), Transfer(card("ida"), DISCARDS, HAND)],
            "Transfers from the discards come before any from the stock.",
        ),
    ],
)
def test_transfers_that_cannot_be_made_name_the_hook_on_listing_and_on_playing(answer, cause):
    state = with_move(lambda view, card: answer, stock="rhea", discards="ida")
    for attempt in (br.legal_moves, lambda state: br.apply(state, HouseMove("odd"))):
        with pytest.raises(br.SetupError) as error:
            attempt(state)
        assert str(error.value) == f'The extra_moves[odd] hook of the variant "odd" failed. {cause}'


def test_a_card_may_move_on_from_where_an_earlier_transfer_put_it():
    there_and_on = [Transfer(IO, HAND, DISCARDS), Transfer(IO, DISCARDS, Spot("hand", 1))]
    assert hand(play(with_move(lambda view, card: there_and_on), "house odd"), 1) == "io titan"


@pytest.mark.parametrize("name", ["", "Give", "take pile", "draw", "resign", "house", "x" * 61, 3])
def test_a_bad_name(name):
    with pytest.raises(br.SetupError):
        br.variant("planetaire", "odd", extra_moves={name: give})
    with pytest.raises(br.NotationError) as error:
        HouseMove(name)
    assert error.value.code == "bad_house_move"


def test_a_bad_name_is_quoted():
    with pytest.raises(br.NotationError) as error:
        HouseMove("Give")
    assert str(error.value) == (
        "A house move has a name of its own, in lower-case letters, digits and hyphens. "
        'It cannot be "Give".'
    )


def test_rakieta_has_none():
    with pytest.raises(br.SetupError, match="can have extra_points, forbid and finish"):
        br.variant("rakieta", "odd", extra_moves={"give": give})


def test_the_encoder_appends_53_indexes_a_name_after_the_standard_ones():
    rules = Rules(steal_wilds=True)
    standard, encoder = (game.encoder(3, rules) for game in (HOUSE.standard, HOUSE))
    view, first = br.observe(HOUSE.new_game(3, seed=0, rules=rules), 0), standard.action_count
    assert (encoder.action_count, encoder.features) == (first + 3 * 53, standard.features)
    moves = [encoder.decode_move(index, view) for index in range(encoder.action_count)]
    assert moves[:first] == [standard.decode_move(index, view) for index in range(first)]
    assert moves[first + 53 :][:2] == [HouseMove("give"), HouseMove("give", "mercury")]
    assert [encoder.encode_move(move, view) for move in moves] == [*range(len(moves))]


def test_each_name_has_an_index_with_no_card_and_then_one_for_each_card():
    moves = [HouseMove("give", each) for each in (None, *planetaire.CARDS)]
    assert [*HOUSE.house_moves("give")] == moves


def test_it_is_selected_by_its_card():
    view = br.observe(position(["io", ""], phase="play", game=HOUSE), 0)
    assert [*map(str, planetaire.select(view, "io").moves)] == ["discard io", "house give io"]
    view = br.observe(position(["io", ""], discards="luna rhea", game=HOUSE), 0)
    assert [*map(str, planetaire.select(view, []).moves)] == ["draw", "house take-pile"]


def test_a_record_does_not_replay_under_a_house_move_that_has_changed():
    record = br.Record(
        position(["io", "", ""], phase="play", game=HOUSE), [(0, HouseMove("give", "io"))]
    )

    def give_back(view, card):
        return [Transfer(card, own(view), Spot("hand", 2))]

    changed = br.variant("planetaire", "house", extra_moves={"give": give_back})
    assert br.from_json(br.to_json(record), br.Record, game=HOUSE) == record
    with pytest.raises(br.DataError, match=r"moves\[0\].*hand 1.*hand 2"):
        br.from_json(br.to_json(record), br.Record, game=changed)


@pytest.mark.parametrize("players", [1, 2, 4])
def test_views_events_and_saves_follow_random_play(players):
    rng = Random(players)
    state = HOUSE.new_game(players, seed=0, rules=Rules(max_turns=60, moon_debt=True))
    for _ in range(150):
        if br.is_over(state):
            break
        before = public(state)
        state, events = br.step(state, rng.choice(br.legal_moves(state)))
        view = br.observe(state, 0)
        assert br.from_json(br.to_json(view), planetaire.View, game=HOUSE) == view
        if before.phase != "deal":
            moved = [each for event in events for each in event.transfers]
            gained = sum((each.target == HAND) - (each.source == HAND) for each in moved)
            assert len(view.hand) == before.hand_sizes[0] + gained
    assert br.from_json(br.to_json(state), planetaire.State, game=HOUSE) == state
