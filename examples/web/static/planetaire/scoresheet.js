// The score sheet. A round's result stays up until it is dismissed, even if the next is dealt.

import { h } from "../dom.js";
import { recall, remember } from "../memory.js";
import { button, fold, grid, signed } from "../widgets.js";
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

export function unreadRound({ view, names, redraw }) {
  const rounds = view.scoresheet.length;
  if (rounds <= recall("rounds read")) return null;
  const { went_out, points, lines } = view.scoresheet.at(-1);
  const scored = (number) => view.players > 1 && h("strong.score", {}, signed(number));
  const line = ({ reason, planet, cards, points }) => h("div.row.line", {},
    h("div", {},
      h("p.hint", {}, planet && `${nameOf(planet)} `, REASONS[reason]),
      h("div.chips", {}, cards.map((id) => chip(id))),
    ),
    scored(points),
  );
  const seatSheet = (name, seat) => h("section.panel", { class: seat === went_out && "active" },
    h("div.row", {}, h("h2.who", {}, name), tour(view.tours[seat]), scored(points[seat])),
    lines.filter((each) => each.seat === seat).map(line),
    view.players > 1 && h("p.hint", {}, `${view.rules.teams ? "Team total" : "Total"}: ${view.scores[seat]}`),
  );
  function dismiss() {
    remember("rounds read", rounds);
    redraw();
    scrollTo(0, 0);
  }
  return h("main.narrow.scoresheet", { key: rounds },
    h("h1", {}, `Round ${rounds}: `, went_out === null ? "out of turns" : `${names[went_out]} went out`),
    names.map(seatSheet),
    button("Continue", dismiss, { class: "big pinned" }),
  );
}

export function allRounds({ view, names }) {
  if (view.players === 1 || !view.scoresheet.length) return null;
  const rows = view.scoresheet.map(({ points }, round) => [round + 1, ...points.map(signed)]);
  return fold("Scores by round", grid(["Round", ...names], [...rows, ["Total", ...view.scores]]));
}
