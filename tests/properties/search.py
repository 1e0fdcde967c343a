"""What the property tests share."""

from collections import Counter

from hypothesis import HealthCheck, Phase, find, settings
from hypothesis import strategies as st

import boardrules as br
from boardrules import planetaire, rakieta, testing

_UNSHRUNK = settings(
    max_examples=600,
    derandomize=True,
    database=None,
    phases=[Phase.generate],
    suppress_health_check=list(HealthCheck),
)


def first(strategy, condition):
    """An example that meets `condition`. It raises if the strategy never reaches one."""
    return find(strategy, condition, settings=_UNSHRUNK)


def steps(record):
    """Each `(before, seat, move, after, events)` of a record."""
    before = record.start
    for seat, move in record.moves:
        after, events = br.step(before, move, seat)
        yield before, seat, move, after, events
        before = after


def last_state(record):
    *_, last = br.replay(record)
    return last


def viewers(state):
    """A spectator and the seats, of which a big table's first few stand for the rest."""
    return [None, *range(min(len(br.score(state)), 5))]


@st.composite
def rounds(draw):
    """Rakieta sheets, and a verdict that joins and strikes any of their words."""
    sheets = draw(testing.sheets())
    written = [answer for sheet in sheets for answer in sheet if rakieta.spelling(answer)]
    if not written:
        return sheets, rakieta.Confront()
    words = st.lists(st.sampled_from(written), max_size=3)
    return sheets, rakieta.Confront(draw(st.lists(words, max_size=2)), draw(words)[:1])


def is_moon(card):
    return planetaire.card(card).kind in (planetaire.Kind.MOON, planetaire.Kind.MOON_WILD)


def with_other_secrets(state, viewer, seed):
    """Planetaire with another seed, stock and rivals' hands: an edited save, not a `resample`."""
    document = br.to_data(state)
    saved = document["data"]
    saved["seed"] = str(seed)
    stock = saved["stock"] = br.shuffled(saved["stock"], seed, "stock")
    for seat, (hand, known) in enumerate(zip(saved["hands"], saved["known"], strict=True)):
        hidden = [*(Counter(hand) - Counter(known)).elements()]
        # A moon for a moon, since who must forfeit is public; and a reshuffled stock is too.
        alike = [id for id in stock if hidden and is_moon(id) == is_moon(hidden[0])]
        if seat != viewer and alike and not saved["reshuffled"]:
            hand[hand.index(hidden[0])], stock[stock.index(alike[0])] = alike[0], hidden[0]
    return br.from_data(document, planetaire.State)
