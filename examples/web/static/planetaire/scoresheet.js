// The score sheet: one round line by line, and all rounds in brief.
import { h } from "../dom.js";
import { continueButton, reopen } from "../results.js";
import { button, fold, grid } from "../widgets.js";
import { listed, signed, t } from "../words.js";
import { CARDS, chip, tour } from "./cards.js";

export function roundSheet(table, round) {
  const { view, names, working } = table;
  const { went_out, points, lines } = view.scoresheet[round];
  const scored = (number) => view.players > 1 && h("strong.score", signed(number));
  const valued = (id) => chip(id, {}, view.players > 1 && ` · ${CARDS[id].value}`);
  const seats = [...names.keys()];
  const sides = view.rules.teams
    ? [
        [0, 2],
        [1, 3],
      ]
    : seats.map((seat) => [seat]);

  function sheet(side) {
    const line = ({ seat, cards, points }, index) =>
      side.includes(seat) &&
      h(
        "div.row.line",
        h(
          "div",
          h("p.hint", side.length > 1 && `${names[seat]}: `, working[round][index]),
          h("div.chips", cards.map(valued)),
        ),
        scored(points),
      );
    const [first] = side;
    const before = view.scoresheet
      .slice(0, round)
      .reduce((sum, each) => sum + each.points[first], 0);
    const sum = `${before} ${points[first] < 0 ? "−" : "+"} ${Math.abs(points[first])} = ${before + points[first]}`;
    return h(
      "section.panel",
      { class: side.includes(went_out) && "active" },
      h(
        "div.row",
        h("h2.who", listed(side.map((seat) => names[seat]))),
        round === view.scoresheet.length - 1 && tour(view.tours[first]),
        scored(points[first]),
      ),
      lines.map(line),
      view.players > 1 && h("p.hint", `${t("Total")}: ${sum}`),
    );
  }

  const title =
    went_out === null ? t("out of turns") : t("{name} goes out", { name: names[went_out] });
  return h(
    "main.narrow.scoresheet",
    { key: round },
    h("h1", `${t("Round {number}", { number: round + 1 })}: ${title}`),
    sides.map(sheet),
    continueButton(table, round),
  );
}

export function allRounds(table) {
  const { view, names } = table;
  if (!view.scoresheet.length) return null;
  const row = ({ points }, round) => [
    button(round + 1, () => reopen(table, round), {
      class: "quiet",
      "aria-label": t("Round {number}", { number: round + 1 }),
    }),
    ...points.map(signed),
  ];
  const rows = [...view.scoresheet.map(row), [t("Total"), ...view.scores]];
  return fold(t("Score sheets"), grid([t("Round"), ...names], rows));
}
