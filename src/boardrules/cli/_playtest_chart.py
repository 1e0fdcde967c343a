"""A play-test as one page of charts. It needs the `plot` extra."""

import io
import math
import textwrap
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

import matplotlib
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.ticker import MaxNLocator

from boardrules.core.errors import SetupError
from boardrules.core.phrases import printable
from boardrules.simulation import Estimate, Playtest
from boardrules.simulation._playtest import METRICS, heading_of
from boardrules.simulation._reports import with_interval

_MARK = "Drawn by boardrules playtest"
_MARKED_AS = {".png": "Software", ".svg": "Creator", ".pdf": "Creator"}
"""The field of each format's metadata by which an earlier chart is known."""
_BLUE, _RED, _GREEN, _GREY, _INK = "#3b7cb8", "#c8432b", "#2e8b57", "#9aa0a6", "#30343a"
_STYLE: dict[Any, object] = {
    "font.size": 9,
    "text.parse_math": False,  # A bot's name or an option may hold dollar signs.
    "text.color": _INK,
    "axes.edgecolor": _GREY,
    "axes.spines.top": False,
    "axes.spines.right": False,
    "axes.titlelocation": "left",
    "axes.titleweight": "bold",
    "axes.titlesize": 10.5,
    "figure.constrained_layout.h_pad": 0.1,
    "figure.constrained_layout.w_pad": 0.12,
}
_MOST_PROBLEMS = 5


def check_path(path: Path) -> None:
    """Refuse a file that cannot be a chart, or that holds anything but an earlier chart."""
    try:
        if path.suffix.lower() not in _MARKED_AS:
            reason = "its name must end in .png, .svg or .pdf"
        elif not path.parent.is_dir():
            reason = "there is no such folder"
        elif path.exists() and (held := path.read_bytes()) and _MARK.encode() not in held:
            reason = "it is not the chart of an earlier run, so name another file"
        else:
            return
    except OSError as error:
        reason = str(error.strerror)
    raise SetupError(printable(f'Cannot write "{path}": {reason}.'))


def save(found: Playtest, path: Path) -> None:
    suffix, picture = path.suffix.lower(), io.BytesIO()
    with matplotlib.rc_context(_STYLE):
        metadata = {_MARKED_AS[suffix]: _MARK}
        _page(found).savefig(picture, format=suffix[1:], dpi=130, metadata=metadata)
    check_path(path)
    path.write_bytes(picture.getvalue())


def _page(found: Playtest) -> Figure:
    lines = _heading_lines(found)
    rows: list[Any] = [["heading"] * 3, ["metrics"] * 3, ["length", "seats", "moves"]]
    heights = [0.35 + 0.2 * len(lines), 1.6, 2.1]
    if found.cards:
        rows, heights = [*rows, ["laid"] * 3, ["edge"] * 3], [*heights, 1.4, 1.6]
    figure = Figure(figsize=(11, sum(heights) + 0.75 * len(rows)), layout="constrained")
    axes = figure.subplot_mosaic(rows, height_ratios=heights)
    _heading(axes["heading"], found, lines)
    _metrics(axes["metrics"], found)
    _length(axes["length"], found)
    _seats(axes["seats"], found)
    _moves(axes["moves"], found)
    if found.game.playtesting.cards:
        _cards(axes["laid"], axes["edge"], found, found.game.playtesting.cards.families)
    return figure


def _heading_lines(found: Playtest) -> list[tuple[str, str]]:
    rules = ". ".join([*heading_of(found)[1:], "Brackets and thin lines are 95% intervals."])
    texts = [(rules, _INK), *((f"• {each}", _RED) for each in found.problems[:_MOST_PROBLEMS])]
    if (more := len(found.problems) - _MOST_PROBLEMS) > 0:
        texts.append((f"The report lists {more} more.", _RED))
    if not found.problems:
        texts.append(("No problems found.", _GREEN))
    return [
        (line, colour) for text, colour in texts for line in textwrap.wrap(printable(text), 130)
    ]


def _heading(axes: Axes, found: Playtest, lines: Sequence[tuple[str, str]]) -> None:
    axes.set(ylim=(len(lines) + 1.5, 0))
    axes.axis("off")
    axes.text(0, 0, printable(heading_of(found)[0]), size=15, weight="bold", va="top")
    for place, (line, colour) in enumerate(lines):
        axes.text(0, place + 1.7, line, color=colour, size=10, va="top")


def _metrics(axes: Axes, found: Playtest) -> None:
    axes.set(xlim=(0, 5), ylim=(2, 0))
    axes.axis("off")
    for place, (name, style) in enumerate(METRICS.items()):
        row, column = divmod(place, 5)
        mean, _, interval = with_interval(found.metrics[name], *style[1:]).partition(" ")
        axes.text(column, row + 0.15, style[0], va="center")
        axes.text(column, row + 0.45, mean, size=17, weight="bold", color=_BLUE, va="center")
        axes.text(column, row + 0.72, interval.replace("[?]", ""), size=8, va="center")


def _length(axes: Axes, found: Playtest) -> None:
    shortest, longest = min(found.lengths), max(found.lengths)
    unit = 10 ** max(len(str(longest)) - 2, 0)  # what the longest games were rounded to
    width = unit * max(math.ceil((longest - shortest) / unit / 30), 1)
    edges = range(shortest - shortest % width, longest + width + 1, width)
    shares = [games / found.games for games in found.lengths.values()]
    axes.hist([*found.lengths], edges, weights=shares, color=_BLUE, rwidth=0.9)
    axes.set(
        title="How long is a game?", xlabel="Moves", ylabel="Games", xlim=(0, edges[-1] * 1.05)
    )
    axes.xaxis.set_major_locator(MaxNLocator(5, integer=True))
    axes.yaxis.set_major_formatter("{x:.0%}")


def _seats(axes: Axes, found: Playtest) -> None:
    favoured = {each.subject for each in found.problems if each.code == "seat_advantage"}
    _bars(axes, found.wins, [_RED if seat in favoured else _BLUE for seat in range(found.players)])
    average = sum(wins.mean for wins in found.wins) / found.players
    axes.axhline(average, color=_INK, linestyle="--", linewidth=0.8)
    axes.set(title="Is it fair?", xlabel="Seat (dashed: an equal share)", ylabel="Wins")
    axes.xaxis.set_major_locator(MaxNLocator(integer=True, min_n_ticks=1))
    axes.yaxis.set_major_formatter("{x:.0%}")


def _moves(axes: Axes, found: Playtest) -> None:
    house = found.game.variant.extra_moves
    played = sorted((n.mean, name) for name, n in found.moves.items() if n.mean or name in house)
    names, means = [name for _, name in played], [mean for mean, _ in played]
    bars = axes.barh(names, means, color=[_GREEN if name in house else _BLUE for name in names])
    axes.bar_label(bars, fmt="{:,.1f}", padding=2, size=8)
    axes.set(title="What do players do?", xlabel="Times a game", xmargin=0.15)
    axes.xaxis.set_major_locator(MaxNLocator(4))


def _cards(laid: Axes, edge: Axes, found: Playtest, families: Mapping[str, Sequence[str]]) -> None:
    ids = [card for family in families.values() for card in family]
    dead = {each.subject for each in found.problems if each.code == "dead_card"}
    edges = [found.cards[card].edge for card in ids]
    _bars(laid, [found.cards[card].laid for card in ids], [_BLUE] * len(ids))
    _bars(edge, edges, [_GREEN if e.low > 0 else _RED if e.high < 0 else _GREY for e in edges])
    laid.set(title="Which cards reach the table?", ylabel="Laid a game", xticks=[], ymargin=0.2)
    edge.set(
        title="Which cards help the seat that is dealt them? (Grey: too close to call.)",
        ylabel="Edge in going out",
    )
    reach = 1.6 * max(abs(each.mean) for each in edges) or 0.1
    edge.set_ylim(-reach, reach)
    edge.yaxis.set_major_formatter("{x:+.1%}")
    edge.axhline(0, color=_INK, linewidth=0.8)
    edge.set_xticks(range(len(ids)), ids, rotation=90, size=8)
    for label in edge.get_xticklabels():
        label.set_color(_RED if label.get_text() in dead else _INK)
    start = -0.5
    for number, (name, family) in enumerate(families.items()):
        middle = start + len(family) / 2
        laid.text(
            middle, 0.97, name, size=8, ha="center", va="top", transform=laid.get_xaxis_transform()
        )
        for axes in (laid, edge):
            axes.axvspan(
                start, start + len(family), color=_GREY, alpha=0.12 * (number % 2), lw=0, zorder=0
            )
            axes.set_xlim(-0.5, len(ids) - 0.5)
        start += len(family)


def _bars(axes: Axes, estimates: Sequence[Estimate], colours: Sequence[str]) -> None:
    axes.bar(range(len(estimates)), [each.mean for each in estimates], color=colours, width=0.7)
    for place, each in enumerate(estimates):
        if math.isfinite(each.high):
            axes.vlines(place, each.low, each.high, color=_INK, linewidth=0.7)
