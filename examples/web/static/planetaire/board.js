// Planetaire's page: everyone's table, the piles, and the reference cards.

import { h } from "../dom.js";
import { unreadResult } from "../results.js";
import { ending, fold, log, once } from "../widgets.js";
import { SUITES, card, chip, nameOf, suiteNeeds, tour } from "./cards.js";
import { dock, inspect } from "./hand.js";
import { allRounds, roundSheet } from "./scoresheet.js";

export function board(table) {
  const { view, names } = table;
  const result = unreadResult(table);
  if (result) return roundSheet(table, result);
  // From the seat after this player's.
  const seats = names.map((_, index) => (index + 1 + (view.seat ?? -1)) % names.length);
  return [
    h(
      "main.planetaire",
      { key: "board" },
      h(
        "div.stack",
        view.outcome && ending(table),
        h(
          "div.seats",
          seats.filter((s) => s !== view.seat).map((s) => seatPanel(table, s)),
        ),
        piles(table),
        view.seat !== null && seatPanel(table, view.seat),
      ),
      h("aside.stack", help(table), allRounds(table), log(table)),
    ),
    dock(table),
  ];
}

function seatPanel(table, seat) {
  const { view, names, players } = table;
  const laid = view.tables[seat];
  const mine = seat === view.seat;
  const chips = (ids, place) =>
    ids.map((id) => {
      const standsFor = id === "planet-x" && laid[place]?.planet;
      const onclick = () => inspect(table, id, mine && place);
      return chip(id, { key: id, onclick }, standsFor && ` as ${nameOf(standsFor)}`);
    });
  const gap = (text) => h("span.chip.gap", { title: text }, text);
  const suite = (zone) =>
    h(
      "div.chips",
      { "data-place": zone },
      laid[zone] ? chips(laid[zone].cards, zone) : gap(`${zone} suite`),
    );
  const row = (place, one) =>
    h(
      "div.chips",
      { "data-place": place },
      chips(laid[place], place),
      [gap(one), gap(one)].slice(laid[place].length),
    );
  const notes = [
    players[seat].bot && "bot",
    view.rules.teams && `team ${"AB"[seat % 2]}`,
    view.debts[seat] && `moons owed: ${view.debts[seat]}`,
    !mine && `${view.hand_sizes[seat]} in hand`,
  ].filter(Boolean);
  const known = mine ? [] : view.known[seat];
  return h(
    "section.panel.seat",
    { class: [view.to_move.includes(seat) && "active", mine && "mine"] },
    h(
      "div.row",
      h("bdi.who", names[seat]),
      tour(view.tours[seat]),
      view.players > 1 && h("strong.score", { title: "Points" }, view.scores[seat]),
    ),
    h(
      "div.places",
      suite("inner"),
      suite("outer"),
      row("asteroids", "asteroid"),
      row("comets", "comet"),
    ),
    notes.length > 0 &&
      h("div.chips.hint", notes.join(" · "), known.length > 0 && [", with ", chips(known)]),
  );
}

function piles(table) {
  const { view, moves, events, play } = table;
  const [draw, take] = ["draw", "draw_discard"].map((type) => moves.find((m) => m.type === type));
  const top = view.discards.at(-1);
  const recent = events.filter((event) => event.type !== "turn_began").slice(0, 3);
  return h(
    "section.piles",
    h(
      "button.card.back",
      {
        "aria-label": `Stock: ${view.stock_size} cards`,
        class: draw && "playable",
        disabled: !draw,
        onclick: once(() => play(draw.notation)),
      },
      h("strong", view.stock_size),
      "stock",
    ),
    top
      ? card(top, {
          key: `${top} ${view.discards.length}`,
          class: take && "playable",
          onclick: once(() => (take ? play(take.notation) : inspect(table, top))),
        })
      : h("div.card.gap", "discards"),
    h(
      "div.recent",
      { "aria-live": "polite" },
      h(
        "strong",
        `Round ${view.round + 1}`,
        view.players === 1 && ` · Phantom: ${view.phantom_size}`,
        view.players > 2 && view.direction < 0 && " · reversed",
      ),
      recent.map((event) => h("p", { key: event.sentence }, event.sentence)),
    ),
  );
}

function help(table) {
  const { view } = table;
  return [
    fold(
      "How to play",
      h(
        "p.hint",
        "Draw, lay what you can, then discard. Fill your table with an inner suite, an outer suite, " +
          "two asteroids and two comets to end the round. Each new planet that you have laid joins " +
          "your Tour, shown by the nine dots, and a full Tour ends the game. Tap several cards to " +
          "choose a suite's wilds, or a wild on your table to pick it up. ",
        view.players === 1 &&
          "In solitaire, tour each zone outward from the Sun before the stock runs out.",
      ),
    ),
    fold(
      "What each suite needs",
      Object.keys(SUITES).map((planet) => suiteNeeds(planet, view)),
    ),
    fold(
      `Discards (${view.discards.length})`,
      h(
        "div.chips",
        view.discards.map((id) => chip(id, { onclick: () => inspect(table, id) })).reverse(),
      ),
    ),
  ];
}
