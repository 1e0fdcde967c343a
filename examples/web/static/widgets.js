// The pieces that both games use.

import { h } from "./dom.js";

export const TITLES = { planetaire: "Planetaire", rakieta: "Rakieta imprezowa" };

export const listed = (items) => new Intl.ListFormat("en-GB").format(items);
export const signed = (points) => (points > 0 ? `+${points}` : String(points).replace("-", "−"));

/** A click handler that ignores the second half of a double click, which may land on a new button. */
export const once = (action) => (click) => {
  if (click.detail < 2) action();
};

export const button = (label, action, props = {}) =>
  h("button.button", { type: "button", onclick: once(action), ...props }, label);

export const fold = (title, ...contents) => h("details.panel", h("summary", title), contents);

/** A table of text, whose first row and first column are headings. */
export function grid(heads, rows) {
  const line = ([head, ...cells]) =>
    h(
      "tr",
      h("th", { scope: "row" }, head),
      cells.map((cell) => h("td", cell)),
    );
  return h(
    "div.grid",
    h(
      "table",
      h(
        "thead",
        h(
          "tr",
          heads.map((head) => h("th", { scope: "col" }, head)),
        ),
      ),
      h("tbody", rows.map(line)),
    ),
  );
}

export function log({ events }) {
  return fold(
    "What has happened",
    h(
      "ol.log",
      events.map((e) => h("li", e.sentence)),
    ),
  );
}

export function ending({ view, names, events }) {
  const { winners } = view.outcome;
  const verb = winners.length > 1 ? "win" : "wins";
  const headline = winners.length
    ? `${listed(winners.map((s) => names[s]))} ${verb}!`
    : "Not this time";
  return h(
    "section.panel.ending",
    h("h1", headline),
    h("p.hint", events.find((event) => event.type === "game_ended").sentence),
    h("a.button", { href: "." }, "New table"),
  );
}
