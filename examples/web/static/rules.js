// How to play, in the library's words, and a guest's warning of house rules.
import { token } from "./api.js";
import { h } from "./dom.js";
import { keptTable, recall, remember } from "./memory.js";
import { changedOptions } from "./options.js";
import { banner, button } from "./widgets.js";
import { t } from "./words.js";

export function howToPlay({ game, about }) {
  const line = (text) =>
    h("p", { class: text.startsWith("- ") && "item" }, text.replace(/^- /, ""));
  const paragraph = (text) => h("div", text.split("\n").map(line));
  return h(
    "details.panel",
    { id: "rules" },
    h("summary", t("How to play")),
    h(
      "p.hint",
      game === "planetaire"
        ? t("The moves in quotes are for typing. Here you tap cards, in your hand or on a table.")
        : t("The moves in quotes are for typing. Here you fill in the sheet and tap the buttons."),
    ),
    about.text.split("\n\n").map(paragraph),
  );
}

/** Shown to each guest until it is dismissed, or they have begun to play. The host has chosen these rules. */
export function houseRulesBanner({ game, view, version, about, redraw }) {
  const memory = `${token()} rules read`;
  const changes = changedOptions(game, about[game], view.rules);
  if (view.variant) changes.unshift(`${t("Variant")}: ${view.variant}`);
  if (!changes.length || version > 1 || recall(memory) || keptTable(token())?.owner) return null;

  function dismiss() {
    remember(memory, true);
    redraw();
  }

  function read() {
    dismiss();
    document.getElementById("rules")?.toggleAttribute("open", true);
    document.getElementById("rules")?.scrollIntoView();
  }

  return banner(
    `${t("House rules")}: ${changes.join("; ")}.`,
    button(t("Read the rules"), read, { class: "quiet" }),
    button(t("OK"), dismiss, { class: "quiet" }),
  );
}
