// The pieces that every page uses.
import { h, notify } from "./dom.js";
import { t } from "./words.js";

export const TITLES = { planetaire: "Planetaire", rakieta: "Rakieta imprezowa" };

/** A click handler that ignores the second half of a double click, which may land on a new button. */
export const once = (action) => (click) => {
  if (click.detail < 2) action();
};

/** With `whyNot`, the button is dimmed, and says that instead of acting. */
export const button = (label, action, { whyNot, ...props } = {}) =>
  h(
    "button.button",
    {
      type: "button",
      "aria-disabled": whyNot ? true : null,
      onclick: once(whyNot ? () => notify(whyNot) : action),
      ...props,
    },
    label,
  );

export const fold = (title, ...contents) => h("details.panel", h("summary", title), contents);

/** A table of text, whose first row and first column are headings. */
export function grid(heads, rows) {
  const column = (head) => h("th", { scope: "col" }, head);
  const cell = (value, index) => (index ? h("td", value) : h("th", { scope: "row" }, value));
  const line = (cells) => h("tr", cells.map(cell));
  return h(
    "div.grid",
    h("table", h("thead", h("tr", heads.map(column))), h("tbody", rows.map(line))),
  );
}

export const log = ({ events }) =>
  fold(
    t("What has happened"),
    h(
      "ol.log",
      events.map(({ sentence }) => h("li", sentence)),
    ),
  );

/** Enter goes on to the form's next field, since what its button does cannot be undone. */
export function enterMovesOn(key) {
  if (key.key !== "Enter" || key.isComposing || key.target.localName !== "input") return;
  key.preventDefault();
  const fields = [...key.target.form.querySelectorAll("input, .big")];
  const shown = fields.filter((field) => field.checkVisibility());
  shown[shown.indexOf(key.target) + 1]?.focus();
}

export function ending({ ending, match, view, act }, standings) {
  return h(
    "section.panel.ending",
    h("h1", { "data-focus": "" }, t("Game over")),
    h("p", ending),
    standings,
    h(
      "div.row.wrap",
      view.seat !== null && button(t("Rematch"), () => act("rematch", { match })),
      h("a.button.quiet", { href: "#" }, t("New table")),
    ),
  );
}
