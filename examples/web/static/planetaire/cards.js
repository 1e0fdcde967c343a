// Draws cards, from the names, colours and facts that the library gives.

import { request } from "../api.js";
import { h } from "../dom.js";

export const { cards: CARDS, suites: SUITES } = await request("cards");

const KINDS = { planet_wild: "any planet", moon_wild: "any moon" };

export const nameOf = (id) => CARDS[id].name;
export const isWild = (id) => CARDS[id].kind in KINDS;

/** The planet whose suite a planet or moon belongs to. */
export const planetOf = (id) => Object.keys(SUITES).find((p) => p === id || SUITES[p].includes(id));

/** Each planet with its moons beside it, then the other cards. */
export function sorted(ids) {
  const rank = (id) => CARDS[planetOf(id) ?? id].index;
  return [...ids].sort((a, b) => rank(a) - rank(b));
}

export function caption(id) {
  const { kind, zone } = CARDS[id];
  if (kind === "moon") return `of ${nameOf(planetOf(id))}`;
  return KINDS[kind] ?? zone ?? kind;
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
    h("span.name", nameOf(id)),
    h("span.caption", caption(id)),
  );

/** A card in small, which is a button if it has `onclick`. */
export const chip = (id, props = {}, note = null) =>
  h(props.onclick ? "button.chip" : "span.chip", { ...face(id), ...props }, nameOf(id), note);

/** A planet and the moons that it needs, with those that are not in the hand left hollow. */
export const suiteNeeds = (planet, { hand, tours, seat }) =>
  h(
    "div.chips",
    [planet, ...SUITES[planet]].map((id) =>
      chip(id, hand.includes(id) ? {} : { class: "missing", title: "Not in your hand" }),
    ),
    tours[seat]?.includes(planet) && h("span.hint", "✓ toured"),
  );

export function tour(toured) {
  const dot = (id) =>
    h("span", { ...face(id), class: toured.includes(id) && "toured", title: nameOf(id) });
  const label = `Toured: ${toured.map(nameOf).join(", ") || "no planets"}`;
  return h("span.tour", { role: "img", "aria-label": label }, Object.keys(SUITES).map(dot));
}
