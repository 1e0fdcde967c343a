// Draws cards, from the names, colours and facts that the library gives.
import { h } from "../dom.js";
import { t } from "../words.js";

export let CARDS, SUITES;

export const learnCards = (about) => ({ cards: CARDS, suites: SUITES } = about);

const CAPTIONS = {
  inner: t("inner"),
  outer: t("outer"),
  asteroid: t("asteroid"),
  comet: t("comet"),
  planet_wild: t("any planet"),
  moon_wild: t("any moon"),
  action: t("action"),
};

export const nameOf = (id) => CARDS[id].name;

const planetOf = (id) => Object.keys(SUITES).find((p) => p === id || SUITES[p].includes(id));

/** Each planet with its moons beside it, then the other cards. */
export function sorted(ids) {
  const rank = (id) => CARDS[planetOf(id) ?? id].index;
  return [...ids].sort((a, b) => rank(a) - rank(b));
}

const face = (id) => ({
  "--colour": CARDS[id].colour,
  "data-card": id,
  "data-kind": CARDS[id].kind,
});

export const card = (id, props) =>
  h(
    "button.card",
    { ...face(id), ...props },
    h("span.art", { "aria-hidden": true }, h("span.value", CARDS[id].value)),
    h("span.name", { class: /[^ -]{9}/.test(nameOf(id)) && "long" }, nameOf(id)),
    h("span.caption", CAPTIONS[CARDS[id].zone ?? CARDS[id].kind] ?? nameOf(planetOf(id))),
  );

/** A card in small, which is a button if it has `onclick`. */
export const chip = (id, props = {}, note = null) =>
  h(props.onclick ? "button.chip" : "span.chip", { ...face(id), ...props }, nameOf(id), note);

/** A planet and the moons that it needs, with those that are not in the hand left hollow. */
export const suiteNeeds = (planet, { hand, tours, seat }) =>
  h(
    "div.chips",
    [planet, ...SUITES[planet]].map((id) => chip(id, { class: !hand.includes(id) && "missing" })),
    tours[seat]?.includes(planet) && h("span.hint", t("✓ toured")),
  );

export function tour(toured) {
  const dot = (id) =>
    h("span", { ...face(id), class: toured.includes(id) && "toured", title: nameOf(id) });
  const label = t("Toured: {planets}", { planets: toured.map(nameOf).join(", ") || "–" });
  return h("span.tour", { role: "img", "aria-label": label }, Object.keys(SUITES).map(dot));
}
