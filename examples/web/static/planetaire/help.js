// The panels beside the table: the tapped card's astronomy, how to play, and the reference cards.
import { h } from "../dom.js";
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
    fold(t("How to play"), howToPlay(view).map(paragraph)),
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

const howToPlay = ({ players, rules }) => [
  t(
    "Draw, lay what you can, and then discard. A suite is a planet with all its moons. To pick a wild up again, tap it on the table.",
  ),
  t(
    "Whoever fills every gap on their table goes out, which ends the round. Each new planet that you have laid joins your Tour, shown by the dots. Planets needed to win: {planets_to_win}.",
    rules,
  ),
  players > 1
    ? t(
        "A new planet scores its value times {planet_multiplier}, and other laid cards score their values. Everyone who did not go out is Set, and loses the values of the cards in their hand.",
        rules,
      )
    : t(
        "In solitaire, tour each zone outward from the Sun. The Phantom takes an unseen card from the stock after each of your turns, and you lose if the stock runs out.",
      ),
];
