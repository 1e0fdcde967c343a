// The pieces that every page uses.
import { HAS_SERVER } from "./connection.js";
import { h, notify } from "./dom.js";
import { t } from "./words.js";

const LOOPBACK = ["127.0.0.1", "localhost", "[::1]", "0.0.0.0"];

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

/** Something that stays in sight at the top of the page, with what can be done about it. */
export const banner = (text, ...buttons) =>
  h("section.panel.banner.active", { role: "status" }, h("p", text), h("div.row.wrap", buttons));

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

export function link(name, token, verb) {
  function copy() {
    document.getElementById(token).select();
    // navigator.clipboard exists only on HTTPS and loopback, and a party is on neither.
    notify(document.execCommand("copy") ? t("The link is copied.") : t("Copy the selected link."));
  }
  const value = new URL(`#${token}`, location.href).href;
  const label = t("Link: {name}", { name });
  return h(
    "div.row.link",
    h("bdi", name),
    HAS_SERVER && h("input", { id: token, readonly: "", value, "aria-label": label }),
    HAS_SERVER && button(t("Copy"), copy, { class: "quiet" }),
    verb && h("a.button", { href: `#${token}`, "aria-label": `${verb}: ${name}` }, verb),
  );
}

/** A warning where the page's links would not open on another device. */
export const reach = () =>
  LOOPBACK.includes(location.hostname) &&
  h(
    "p.hint",
    t(
      "These links open on this computer only. For phones, start the server with --host 0.0.0.0 and open this page at the computer's network address.",
    ),
  );
