// The score sheet: the latest round line by line, and all rounds in brief.

import { h } from "../dom.js";
import { continueButton } from "../results.js";
import { fold, grid, signed } from "../widgets.js";
import { chip, nameOf, tour } from "./cards.js";

const REASONS = {
  new_suite: "joins the Tour",
  retro_tour: "was toured before",
  partner_scored: "counts for the partner",
  small_bodies: "Asteroids and comets",
  set: "Set: left in hand",
  went_out: "Went out: the hand is free",
  carried_over: "Carried over",
};

export function roundSheet(table, { went_out, points, lines }) {
  const { view, names } = table;
  const rounds = view.scoresheet.length;
  const scored = (number) => view.players > 1 && h("strong.score", signed(number));
  const line = ({ reason, planet, cards, points }) =>
    h(
      "div.row.line",
      h(
        "div",
        h("p.hint", planet && `${nameOf(planet)} `, REASONS[reason]),
        h(
          "div.chips",
          cards.map((id) => chip(id)),
        ),
      ),
      scored(points),
    );
  const seatSheet = (name, seat) =>
    h(
      "section.panel",
      { class: seat === went_out && "active" },
      h("div.row", h("h2.who", name), tour(view.tours[seat]), scored(points[seat])),
      lines.filter((each) => each.seat === seat).map(line),
      view.players > 1 &&
        h("p.hint", `${view.rules.teams ? "Team total" : "Total"}: ${view.scores[seat]}`),
    );
  return h(
    "main.narrow.scoresheet",
    { key: rounds },
    h(
      "h1",
      `Round ${rounds}: `,
      went_out === null ? "out of turns" : `${names[went_out]} went out`,
    ),
    names.map(seatSheet),
    continueButton(table),
  );
}

export function allRounds({ view, names }) {
  if (view.players === 1 || !view.scoresheet.length) return null;
  const rows = view.scoresheet.map(({ points }, round) => [round + 1, ...points.map(signed)]);
  return fold("Scores by round", grid(["Round", ...names], [...rows, ["Total", ...view.scores]]));
}
