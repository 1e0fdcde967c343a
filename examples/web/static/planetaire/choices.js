// Matches the cards that a player has tapped with the moves that the server listed.

import { CARDS, SUITES, isWild, nameOf } from "./cards.js";

/** The cards that a move takes from the hand. */
const cardsOf = (move) =>
  move.type === "take" ? [] : (move.cards ?? [move.card, move.moon].filter(Boolean));

export const laysCards = (move) => ["lay", "suite", "replace"].includes(move.type);

const count = (ids, id) => ids.filter((each) => each === id).length;

export const uses = (move, ids) => ids.every((id) => count(ids, id) <= count(cardsOf(move), id));

/** The moves that use all of `ids`. Of a planet's suites it is the one with the fewest wilds. */
export function movesWith(moves, ids) {
  const wilds = (move) => cardsOf(move).filter(isWild).length;
  const fitting = moves.filter((move) => uses(move, ids)).sort((a, b) => wilds(a) - wilds(b));
  const firstFor = (planet) => fitting.find((move) => move.planet === planet);
  return moves.filter((move) =>
    move.planet ? move === firstFor(move.planet) : fitting.includes(move),
  );
}

/** The moves that pick a card up from one of the player's own places. */
export const movesFrom = (moves, place, id) =>
  moves.filter((move) =>
    move.type === "take"
      ? move.card === id && CARDS[id].row === place
      : move.wild === id && move.zone === place,
  );

/** What a player would mean by laying this card. Sending it gets the library's reason why not. */
export function attemptToLay(id, hand) {
  if (CARDS[id].row) return `lay ${id}`;
  if (!SUITES[id]) return null;
  const moons = SUITES[id].filter((moon) => hand.includes(moon));
  const wilds = hand.filter((other) => CARDS[other].kind === "moon_wild");
  return `suite ${id}: ${id} ${[...moons, ...wilds].slice(0, SUITES[id].length).join(" ")}`;
}

export function label(move, view) {
  const name = move.card && nameOf(move.card);
  switch (move.type) {
    case "draw":
      return "Draw";
    case "draw_discard":
      return `Take ${nameOf(view.discards.at(-1))}`;
    case "lay":
      return `Lay ${name}`;
    case "suite":
      return suiteLabel(move, view);
    case "replace":
      return `Swap ${nameOf(move.wild)} for ${name} (${move.zone})`;
    case "take":
      return `Pick up ${name}`;
    case "discard":
      return `Discard ${name}${move.moon ? ` with ${nameOf(move.moon)}` : ""}`;
    case "forfeit":
      return `Forfeit ${name}`;
    case "pass":
      return "Pass";
    case "deal":
      return "Deal the next round";
  }
}

function suiteLabel({ planet, cards }, view) {
  const verb = view.tours[view.seat].includes(planet) ? "Retro-Tour" : "Lay";
  const others = cards.filter((id) => id !== planet).map(nameOf);
  return `${verb} ${nameOf(planet)}${others.length ? `: ${others.join(", ")}` : ""}`;
}
