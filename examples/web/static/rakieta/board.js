// Rakieta's page: the players, and one panel for the step that the round is at.
import { h } from "../dom.js";
import { invitation, peoplePanel, skipButtons } from "../people.js";
import { earlierGames, ending, roundToShow, standingName } from "../results.js";
import { howToPlay } from "../rules.js";
import { button, grid, log } from "../widgets.js";
import { listed, t } from "../words.js";
import { reveal, sheets } from "./reveal.js";
import { sheetForm } from "./sheet.js";
import { amendmentList, verdictPanel } from "./verdict.js";

const STEPS = { choose, write, confront, over };
const MOST_NAMED = 6;

export function board(table) {
  const { view, names, match } = table;
  const unread = roundToShow(table);
  if (unread !== null) return reveal(table, unread);
  const step = names.includes("") ? gather : STEPS[view.phase];
  const pastRound = ({ category }, round) =>
    pastFold(table, `${t("Round {number}", { number: round + 1 })}: ${category}`, round);
  return h(
    "main.narrow",
    { key: "board" },
    !view.outcome && playerList(table),
    h("div.stack", { key: `${match} ${view.round} ${view.phase}` }, step(table)),
    invitation(),
    howToPlay(table),
    peoplePanel(table),
    view.scoresheet.map(pastRound),
    earlierGames(table),
    log(table),
  );
}

/** A big party's sheets are drawn only while they are open. */
function pastFold(table, title, round) {
  const open = (table.local.open ??= {});
  function ontoggle({ target }) {
    open[round] = target.open;
    table.redraw();
  }
  const contents = open[round] && [sheets(table, round), amendmentList(table, round)];
  return h("details.panel", { ontoggle }, h("summary", title), contents);
}

function playerList({ view, names, away }) {
  const mark = (seat) =>
    away.includes(seat) || view.resigned.includes(seat)
      ? h("span.hint", away.includes(seat) ? t("away") : t("resigned"))
      : view.phase === "write" &&
        !view.to_move.includes(seat) &&
        h("span.done", { title: t("Done") }, "✓");
  const tag = (name, seat) =>
    name &&
    h(
      "li.tag",
      { class: view.to_move.includes(seat) && "active" },
      mark(seat),
      h("bdi", name),
      h("strong", view.scores[seat]),
    );
  return h("ul.players", names.map(tag));
}

const waiting = (text) => h("p.panel.waiting", { role: "status", "data-focus": "" }, text);

const category = ({ category, round, rules }) =>
  h(
    "div.category",
    h("p", t("Round {number} of {rounds}", { number: round + 1, rounds: rules.rounds })),
    h("h1", { lang: rules.language }, category.name),
  );

const gather = () =>
  waiting(t("Send the invitation to the others. The game begins when someone joins."));

const skipping = (table) => h("div.row.wrap.skips", skipButtons(table));

function choose(table) {
  const { view, names, moves, play, myTurn } = table;
  const name = names[view.leader];
  if (!myTurn) return [waiting(t("{name} is choosing a category…", { name })), skipping(table)];
  const choice = ({ move, notation }) =>
    button(view.card.categories[move.number - 1].name, () => play(notation), {
      class: "category",
      lang: view.rules.language,
      "data-move": notation,
    });
  return [h("h2", { "data-focus": "" }, t("You lead: pick a category")), moves.map(choice)];
}

function write(table) {
  const { view, names, myTurn } = table;
  const writers = view.to_move.map((seat) => names[seat]);
  const who = writers.length > MOST_NAMED ? writers.length : listed(writers);
  return [
    category(view),
    !myTurn && waiting(t("Still writing: {who}", { who })),
    skipping(table),
    view.sheet && sheetForm(table),
  ];
}

function confront(table) {
  return [category(table.view), skipping(table), verdictPanel(table)];
}

function over(table) {
  const { scores, hits } = table.view;
  const rows = scores.map((points, seat) => [standingName(table, seat), points, hits[seat]]);
  rows.sort((a, b) => b[1] - a[1] || b[2] - a[2]);
  return ending(table, grid([t("Player"), t("Points"), t("Hits")], rows));
}
