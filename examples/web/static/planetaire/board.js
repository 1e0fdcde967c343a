// Planetaire's page: everyone's table and the piles.
import { h } from "../dom.js";
import { peoplePanel } from "../people.js";
import { earlierGames, ending, roundToShow, standingName } from "../results.js";
import { grid, log, once } from "../widgets.js";
import { t } from "../words.js";
import { card, chip, learnCards, nameOf, tour } from "./cards.js";
import { dock } from "./hand.js";
import { help } from "./help.js";
import { allRounds, roundSheet } from "./scoresheet.js";
import { isTapped, swaps, tap } from "./touch.js";

const GAPS = {
  inner: t("inner suite"),
  outer: t("outer suite"),
  asteroids: t("asteroid"),
  comets: t("comet"),
};

export function board(table) {
  const { view, names, about } = table;
  learnCards(about);
  const round = roundToShow(table);
  if (round !== null) return roundSheet(table, round);
  // From the seat after this player's.
  const seats = names.map((_, index) => (index + 1 + (view.seat ?? -1)) % names.length);
  const others = seats.filter((seat) => seat !== view.seat);
  return [
    h(
      "main.planetaire",
      { key: "board" },
      h(
        "div.stack",
        view.outcome && ending(table, standings(table)),
        h(
          "div.seats",
          others.map((seat) => seatPanel(table, seat)),
        ),
        piles(table),
        view.seat !== null && seatPanel(table, view.seat),
      ),
      h(
        "aside.stack",
        [help, allRounds, earlierGames, peoplePanel, log].map((part) => part(table)),
      ),
    ),
    dock(table),
  ];
}

function standings(table) {
  const { view } = table;
  const rows = view.tours.map((tour, seat) => [
    standingName(table, seat),
    tour.length,
    view.scores[seat],
  ]);
  return view.players > 1 && grid([t("Player"), t("Planets"), t("Points")], rows);
}

function seatPanel(table, seat) {
  const { view, names, players, away } = table;
  const mine = seat === view.seat;

  function place(name) {
    const laid = view.tables[seat][name];
    const cards = laid?.cards ?? laid ?? [];
    const gaps = (view.rules[name] ?? 1) - cards.length;
    const laidChip = (id, index) => {
      const at = `${seat} ${name} ${index}`;
      const onclick = () => tap(table, id, "table", at, { seat, place: name });
      const standsFor = id === "planet-x" && ` = ${nameOf(laid.planet)}`;
      const isHere = ({ owner, zone, wild }) =>
        (owner ?? view.seat) === seat && zone === name && wild === id;
      const props = { key: id, class: swaps(table).some(isHere) && "playable", onclick };
      return chip(id, { ...props, "aria-pressed": isTapped(table, at) }, standsFor);
    };
    const gap = () => h("span.chip.gap", { title: GAPS[name] }, GAPS[name]);
    return h(
      "div.chips",
      { "data-place": name },
      cards.map(laidChip),
      Array.from({ length: gaps }, gap),
    );
  }

  const notes = [
    players[seat].bot && (players[seat].expert ? t("Expert bot") : t("Bot")),
    view.resigned.includes(seat) && t("resigned"),
    away.includes(seat) && t("away, with a bot playing"),
    view.rules.teams && t("team {letter}", { letter: "AB"[seat % 2] }),
    view.debts[seat] && t("moons owed: {count}", { count: view.debts[seat] }),
    !mine && t("in hand: {count}", { count: view.hand_sizes[seat] }),
  ].filter(Boolean);
  const known = mine ? [] : view.known[seat].map((id) => chip(id));
  return h(
    "section.panel.seat",
    { class: [view.to_move.includes(seat) && "active", mine && "mine"] },
    h(
      "div.row",
      h("bdi.who", names[seat]),
      tour(view.tours[seat]),
      view.players > 1 && h("strong.score", { title: t("Points") }, view.scores[seat]),
    ),
    h("div.places", Object.keys(GAPS).map(place)),
    notes.length > 0 && h("p.hint", notes.join(" · ")),
    known.length > 0 && h("div.chips.hint.known", t("Everyone saw these go into the hand:"), known),
  );
}

function piles(table) {
  const { view, moves, events, play } = table;
  const ring = (type) => moves.some(({ move }) => move.type === type) && "playable";
  const top = view.discards.at(-1);
  const recent = events.filter(({ event }) => event.type !== "turn_began").slice(0, 3);
  const heading = [
    t("Round {number}", { number: view.round + 1 }),
    view.players === 1 && t("Phantom: {count}", { count: view.phantom_size }),
    view.players > 2 && view.direction < 0 && t("reversed"),
  ];
  return h(
    "section.piles",
    // Out of turn this is refused, with the library's reason.
    h(
      "button.card.back",
      { class: ring("draw"), onclick: once(() => play("draw")) },
      h("strong", view.stock_size),
      t("Stock"),
    ),
    top
      ? card(top, {
          key: `${top} ${view.discards.length}`,
          class: ring("draw_discard"),
          "aria-pressed": isTapped(table, "pile"),
          onclick: () => tap(table, top, "pile", "pile"),
        })
      : h("button.card.gap", { onclick: once(() => play("draw discard")) }, t("Discards")),
    h(
      "div.recent",
      { "aria-live": "polite" },
      h("strong", heading.filter(Boolean).join(" · ")),
      recent.map(({ sentence }) => h("p", { key: sentence }, sentence)),
    ),
  );
}
