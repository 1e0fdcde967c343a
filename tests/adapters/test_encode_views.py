"""Views as arrays."""

import hashlib
from functools import cache

import attrs
import numpy as np
import pytest

import boardrules as br
from boardrules import planetaire, rakieta
from tests.adapters.modes import MODES, UNEVEN, every_mode, random_play, short

PLANETAIRE, RAKIETA = br.get_game("planetaire"), br.get_game("rakieta")
# The first two are the same for all of an encoder's views, and the last is history.
LEFT_OUT = {"players", "rules", "scoresheet"}


@cache
def views_of(name, players, rules):
    return [
        br.observe(state, seat)
        for seed in range(3)
        for state in random_play(name, players, rules, seed)
        for seat in (None, 0, players - 1)
    ]


def part(encoder, view, name):
    return list(encoder.encode_view(view)[encoder.features[name]])


@every_mode
def test_arrays_have_one_size_and_are_bounded(name, players, rules):
    encoder = br.get_game(name).encoder(players, rules)
    arrays = np.array([encoder.encode_view(view) for view in views_of(name, players, rules)])
    assert arrays.shape[1:] == (encoder.size,)
    assert arrays.dtype == np.float32
    assert np.abs(arrays).max() == 1


@every_mode
def test_views_share_an_array_only_if_they_differ_in_history_alone(name, players, rules):
    encoder, seen = br.get_game(name).encoder(players, rules), {}
    for view in views_of(name, players, rules):
        present = attrs.evolve(view, scoresheet=())
        assert seen.setdefault(encoder.encode_view(view).tobytes(), present) == present


def changes(field, name):
    """Pairs of real views of which the second has taken `field`, and only that, from another."""
    for mode in MODES.values():
        if mode[0] == name:
            encoder, views = br.get_game(name).encoder(*mode[1:]), views_of(*mode)
            values = list(dict.fromkeys(getattr(view, field) for view in views))
            for view in views[1 :: len(views) // 5]:
                for value in values[:: len(values) // 12 + 1]:
                    if value != getattr(view, field):
                        yield encoder, view, attrs.evolve(view, **{field: value})


def fields_of(module, *but):
    # No listed move resigns, and an encoder is for one variant.
    return [
        f.name
        for f in attrs.fields(module.View)
        if f.name not in {*LEFT_OUT, *but, "variant", "resigned"}
    ]


@pytest.mark.parametrize("field", fields_of(planetaire, "outcome"))
def test_each_field_of_a_planetaire_view_shows_by_itself(field):
    pairs = list(changes(field, "planetaire")) or [stand_in(field)]
    for encoder, view, changed in pairs:
        assert encoder.encode_view(view) != encoder.encode_view(changed)


def stand_in(field):
    """Short random games never reshuffle, and random solitaire seldom scores a round."""
    assert field in ("reshuffled", "in_play")
    view = br.observe(planetaire.new_game(2, seed=0), 0)
    changed = attrs.evolve(view, **{field: (planetaire.card("io"),)})
    return PLANETAIRE.encoder(2, None), view, changed


# No one leaves by a listed move, so `absent` has no place in the layout.
@pytest.mark.parametrize("field", fields_of(rakieta, "outcome", "sheet", "sheets", "absent"))
def test_each_field_of_a_rakieta_view_shows_by_itself(field):
    pairs = list(changes(field, "rakieta"))
    assert pairs
    for encoder, view, changed in pairs:
        assert encoder.encode_view(view) != encoder.encode_view(changed)


@every_mode
def test_the_winners_show_with_the_viewer_first(name, players, rules):
    *_, end = random_play(name, players, rules, 0)
    seat, encoder = players - 1, br.get_game(name).encoder(players, rules)
    expected = [(seat + n) % players in br.winners(end) for n in range(players)]
    assert part(encoder, br.observe(end, seat), "winners") == expected


def position(**parts):
    return br.observe(planetaire.position(["", ""], phase="play", **parts), 0)


@pytest.mark.parametrize(
    ("one", "other"),
    [
        ({"discards": "io io titan mars"}, {"discards": "io titan io mars"}),
        ({"tables": [["venus: planet-x"], []]}, {"tables": [["mercury: planet-x"], []]}),
        ({"tables": [["venus"], []]}, {"tables": [[], ["venus"]]}),
        (
            {"tables": [["earth wild-chiron", "pluto wild-dactyl"], []]},
            {"tables": [["earth wild-dactyl", "pluto wild-chiron"], []]},
        ),
        ({"scores": [-5000, 0]}, {"scores": [-5001, 0]}),
    ],
)
def test_small_differences_show(one, other):
    encode = PLANETAIRE.encoder(2, None).encode_view
    assert encode(position(**one)) != encode(position(**other))


def test_what_was_just_laid_shows():
    state = planetaire.position(["wild-chiron venus", ""], phase="play")
    for text in ("lay wild-chiron", "suite venus: venus"):
        state = br.apply(state, planetaire.parse_move(text))
    encoder, view = PLANETAIRE.encoder(2, None), br.observe(state, 0)
    assert sum(part(encoder, view, "fresh")) == 1
    assert part(encoder, view, "fresh") == part(encoder, view, "tables")
    assert not any(part(encoder, position(tables=[["venus", "wild-chiron"], []]), "fresh"))


def test_extremes_stay_within_bounds():
    rules = planetaire.Rules(moon_debt=True, planet_multiplier=0, max_turns=100_000)
    view = position(rules=rules, scores=[-9999, 9999], turn=99_999, debts=[0, 50_000])
    assert np.abs(PLANETAIRE.encoder(2, rules).encode_view(view)).max() <= 1


def test_sheets_show_by_sample_and_others_only_once_open():
    rules = rakieta.Rules(rounds=1, deck=UNEVEN[1:])
    encoder, state = RAKIETA.encoder(2, rules), rakieta.new_game(2, seed=0, rules=rules)
    for text in ("choose 1", "write 1 KOTEK", "write rocket puma", "done", "write 2 kot"):
        state = br.apply(state, rakieta.parse_move(text), br.to_move(state)[0])

    def marks(state):
        sheets = np.reshape(part(encoder, br.observe(state, 1), "sheets"), (2, 4, 4))
        return np.argwhere(sheets).tolist()

    assert marks(state) == [[0, 1, 0]]
    assert marks(br.apply(state, rakieta.Done())) == [[0, 1, 0], [1, 0, 1], [1, 3, 3]]


def test_the_categories_already_played_show():
    states = list(random_play("rakieta", 2, rakieta.Rules(), 0))
    encoder = RAKIETA.encoder(2, None)
    for state in states:
        assert sum(part(encoder, br.observe(state, 0), "played")) == len(br.scoresheet(state))


def test_a_category_that_has_left_the_deck_spills_into_nothing():
    encoder = RAKIETA.encoder(2, None)
    view = br.observe(br.apply(rakieta.new_game(2, seed=0), rakieta.Choose(1)), 0)
    view = attrs.evolve(view, category=UNEVEN[0].categories[0], sheet=("nr 69", "", "", ""))
    assert max(encoder.encode_view(view)) == 1
    assert not any(part(encoder, view, "category"))
    assert part(encoder, view, "sheets").index(1) == encoder.action_count - 4
    with pytest.raises(br.SetupError, match="has no index"):
        encoder.encode_move(rakieta.Write(2, "nr 68"), view)


@pytest.mark.parametrize(
    ("mode", "digest"), [("teams", "c2ad3d60a47afb24"), ("uneven-samples", "e5820fcd25e8c163")]
)
def test_layouts_never_change(mode, digest):
    name, players, rules = MODES[mode]
    encoder = br.get_game(name).encoder(players, rules)
    # Another version of the judge may give other scores, so only Rakieta's first round counts.
    views = [v for v in views_of(name, players, rules) if name != "rakieta" or not v.scoresheet]
    arrays = np.array([encoder.encode_view(view) for view in views], "<f4")
    assert hashlib.sha256(arrays.tobytes()).hexdigest()[:16] == digest


@pytest.mark.parametrize(
    ("state", "cause"),
    [
        (planetaire.new_game(3, seed=0), "for 2 players, not 3"),
        (planetaire.new_game(2, seed=0, rules=short()), "other rules"),
        (rakieta.new_game(2, seed=0), "Expected a view of planetaire"),
    ],
)
def test_a_view_of_another_game_is_refused(state, cause):
    with pytest.raises(br.SetupError, match=cause):
        PLANETAIRE.encoder(2, None).encode_view(br.observe(state, 0))


@pytest.mark.parametrize("game", [PLANETAIRE, RAKIETA])
@pytest.mark.parametrize(("players", "rules"), [(0, None), ("2", None), (2, {})])
def test_bad_settings_make_no_encoder(game, players, rules):
    with pytest.raises(br.SetupError):
        game.encoder(players, rules)


def test_an_encoder_whose_array_does_not_match_its_features_says_so():
    encoder = br.Encoder.from_moves(
        "ab", features={"x": 2, "y": 1}, encode_view=lambda view: view, longest_game=1
    )
    assert dict(encoder.features) == {"x": slice(0, 2), "y": slice(2, 3)}
    assert list(encoder.encode_view([1, True, -0.5])) == [1, 1, -0.5]
    with pytest.raises(br.SetupError, match="gave 2 numbers, and the features add up to 3"):
        encoder.encode_view([0, 0])
