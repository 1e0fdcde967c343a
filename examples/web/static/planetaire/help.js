// The panels beside the table: the tapped card's astronomy, how to play, and the reference cards.
import { h } from "../dom.js";
import { howToPlay } from "../rules.js";
import { fold } from "../widgets.js";
import { t } from "../words.js";
import { CARDS, SUITES, chip, suiteNeeds } from "./cards.js";
import { touched } from "./touch.js";

const SPECIAL_CARDS = ["planet-x", "wild-dactyl", "wild-chiron", "reverse", "lose-moon"];

export function help(table) {
  const { view } = table;
  const tapped = CARDS[touched(table).taps.at(-1)?.id];
  const paragraph = (text) => h("p.hint", text);
  return [
    tapped && h("section.panel.facts", h("h2", tapped.name), tapped.facts.map(paragraph)),
    howToPlay(table),
    fold(
      t("Wilds and action cards"),
      SPECIAL_CARDS.map((id) => paragraph([chip(id), " ", CARDS[id].role])),
    ),
    fold(
      t("What each suite needs"),
      Object.keys(SUITES).map((planet) => suiteNeeds(planet, view)),
    ),
    fold(
      `${t("Discards")} (${view.discards.length})`,
      h("div.chips", view.discards.map((id) => chip(id)).reverse()),
    ),
  ];
}
