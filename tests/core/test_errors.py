import copy
import pickle
from fractions import Fraction
from typing import Annotated

import pytest
from fastapi import FastAPI
from fastapi.testclient import TestClient
from pydantic import AfterValidator, BaseModel

import boardrules as br
from boardrules import planetaire, rakieta
from boardrules.core.phrases import phrase, printable

ERRORS = [
    br.IllegalMove("No.", "row_full", {"row": "comets"}),
    br.NotationError("No."),
    br.SetupError("No."),
    br.DataError("No.", "data.hands[0]"),
    br.why_illegal(planetaire.new_game(2, seed=0), planetaire.Lay("ceres")),
    br.DataError(phrase("This field is missing."), "seed", code="missing_field").within("data"),
]
OF_A_STATE = [
    br.to_move,
    br.legal_moves,
    br.score,
    br.scoresheet,
    br.is_over,
    br.winners,
    br.outcome,
]


@pytest.mark.parametrize("error", ERRORS, ids=lambda error: type(error).__name__)
def test_errors_share_a_root_and_survive_pickling_and_being_raised_again(error):
    assert isinstance(error, br.BoardRulesError)
    assert isinstance(error, ValueError)
    for twin in (pickle.loads(pickle.dumps(error)), copy.deepcopy(error), type(error)(error)):
        assert (type(twin), str(twin), vars(twin)) == (type(error), str(error), vars(error))
        assert br.say(twin, locale="pl") == br.say(error, locale="pl")


@pytest.mark.parametrize("error", ERRORS, ids=lambda error: type(error).__name__)
def test_an_error_in_a_validator_is_a_422(error):
    def refuse(text):
        raise copy.copy(error)

    class Body(BaseModel):
        move: Annotated[str, AfterValidator(refuse)]

    app = FastAPI()

    @app.post("/")
    def play(body: Body): ...

    reply = TestClient(app).post("/", json={"move": "draw"})
    assert reply.status_code == 422
    assert reply.json()["detail"][0]["ctx"]["error"]["code"] == error.code


@pytest.mark.parametrize("function", OF_A_STATE)
@pytest.mark.parametrize("wrong", [None, "planetaire", planetaire.Draw(), rakieta.State, br.Record])
def test_what_is_not_a_state(function, wrong):
    with pytest.raises(br.SetupError, match="state"):
        function(wrong)


def test_a_games_own_functions_refuse_another_games_values():
    state = rakieta.new_game(2, seed=0)
    for call in (
        lambda: planetaire.score(state),
        lambda: planetaire.apply(state, planetaire.Draw()),
        lambda: planetaire.resample(br.observe(state, 0), seed=0),
        lambda: br.resample(state, seed=0),
        lambda: br.apply(br.observe(state, 0), rakieta.Choose(1)),
        lambda: rakieta.new_game(2, seed=0, rules=planetaire.Rules()),
    ):
        with pytest.raises(br.SetupError):
            call()


@pytest.mark.parametrize("move", ["choose 1", None, planetaire.Draw(), rakieta.Move()])
def test_what_is_not_this_games_move(move):
    assert br.why_illegal(rakieta.new_game(2, seed=0), move).code == "not_a_move"


def test_a_view_answers_only_for_its_own_seat():
    view = br.observe(planetaire.new_game(2, seed=0), 1)
    assert br.legal_moves(view) == br.legal_moves(view, 1) == br.legal_moves(view, None) == ()
    assert br.why_illegal(view, planetaire.Draw()).code == "not_your_turn"
    with pytest.raises(br.SetupError, match="its own seat"):
        br.legal_moves(view, 0)


def test_a_returned_refusal_holds_no_frames():
    refusal = br.why_illegal(planetaire.new_game(2, seed=0), planetaire.Deal())
    assert (refusal.__traceback__, refusal.__context__) == (None, None)


def test_text_in_messages_cannot_steer_a_terminal():
    assert printable("żółw\x1b[2J\u202e\ud800") == r"żółw\x1b[2J\u202e\ud800"
    with pytest.raises(br.NotationError) as raised:
        planetaire.parse_move("lay \x1b[2J" + "x" * 10_000)
    assert "\x1b" not in str(raised.value)
    assert len(str(raised.value)) < 200


@pytest.mark.parametrize(
    ("seat", "message"),
    [
        (2, "There is no seat 2"),
        (10**5000, "There is no such seat"),
        ("0", 'A seat is an int, not "0"'),
        (Fraction(1), "A seat is an int, not a value of type fractions.Fraction"),
    ],
    ids=["absent", "huge", "text", "fraction"],
)
def test_a_bad_seat_is_explained(seat, message):
    with pytest.raises(br.SetupError) as raised:
        br.observe(planetaire.new_game(2, seed=0), seat)
    assert str(raised.value) == f"{message}: the seats are 0 to 1."
