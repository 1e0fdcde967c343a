// Rakieta's page: the players, and one panel for the step that the round is at.

import { h } from "../dom.js";
import { unreadResult } from "../results.js";
import { button, ending, fold, grid, listed, log } from "../widgets.js";
import { reveal, sheets } from "./reveal.js";
import { sheetForm } from "./sheet.js";
import { verdictPanel } from "./verdict.js";

const STEPS = { choose, write, confront, over };

export function board(table) {
  const { view } = table;
  const unread = unreadResult(table);
  if (unread) return reveal(table, unread);
  return h(
    "main.narrow",
    { key: "board" },
    !view.outcome && playerList(table),
    h("div.stack", { key: `${view.round} ${view.phase}` }, STEPS[view.phase](table)),
    fold(
      "How to play",
      h(
        "p.hint",
        "Write four answers that fit the category, in secret. Answers 1 to 3 are read out, and each " +
          "earns a point if someone else has it too. If a word that is read out is in your ROCKET, you " +
          "get two points and those who read it get none. Forms of a word count as one; synonyms do not.",
      ),
    ),
    view.scoresheet.map((result, round) =>
      fold(`Round ${round + 1}: ${result.category}`, sheets(table, result)),
    ),
    log(table),
  );
}

function playerList({ view, names }) {
  return h(
    "ul.players",
    names.map((name, seat) =>
      h(
        "li.tag",
        { class: view.to_move.includes(seat) && "active" },
        view.phase === "write" &&
          !view.to_move.includes(seat) &&
          h("span.done", { title: "Done" }, "✓"),
        h("bdi", name),
        h("strong", view.scores[seat]),
      ),
    ),
  );
}

const waiting = (text) => h("p.panel.waiting", { role: "status" }, `${text}…`);

const category = ({ category, round, rules }) =>
  h(
    "div.category",
    h("p", `Round ${round + 1} of ${rules.rounds}`),
    h("h1", { lang: rules.language }, category.name),
  );

function choose({ view, names, moves, play, myTurn }) {
  if (!myTurn) return waiting(`${names[view.leader]} is choosing a category`);
  return [
    h("h2", "You lead: pick a category"),
    moves.map(({ number, notation }) =>
      button(view.card.categories[number - 1].name, () => play(notation), {
        class: "category",
        lang: view.rules.language,
        "data-move": notation,
      }),
    ),
  ];
}

function write(table) {
  const { view, names, myTurn } = table;
  return [
    category(view),
    view.sheet && sheetForm(table),
    !myTurn && waiting(`Waiting for ${listed(view.to_move.map((seat) => names[seat]))}`),
  ];
}

function confront(table) {
  const { view, names, myTurn } = table;
  if (myTurn) return [category(view), verdictPanel(table)];
  return [
    category(view),
    waiting(`${names[view.leader]} is checking the words`),
    fold("Peek at the words", verdictPanel(table)),
  ];
}

function over(table) {
  const { scores, hits } = table.view;
  const rows = table.names.map((name, seat) => [name, scores[seat], hits[seat]]);
  rows.sort((a, b) => b[1] - a[1] || b[2] - a[2]);
  return [ending(table), h("section.panel", grid(["Player", "Points", "Rocket hits"], rows))];
}
