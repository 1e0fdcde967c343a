// The cards that a player has tapped. What they can do, or why nothing, is the library's answer.
import { request } from "../api.js";
import { notify } from "../dom.js";

/**
 * `taps` are { id, from, at }, where `from` is "hand", "pile" or "table" and `at` tells them apart.
 * One on a table also has its `seat` and `place`.
 */
export function touched({ local, match, version, myTurn }) {
  const moment = `${match} ${version} ${myTurn}`;
  if (local.touch?.moment !== moment) local.touch = { moment, taps: [], answer: null };
  return local.touch;
}

export const isTapped = (table, at) => touched(table).taps.some((tap) => tap.at === at);

function ask(taps) {
  const from = (where) => taps.filter((tap) => tap.from === where);
  const [laid] = from("table").map(({ id, seat, place }) => ({ card: id, seat, place }));
  const cards = from("hand").map((tap) => tap.id);
  return request("select", { cards, laid, pile: from("pile").length > 0 });
}

/** The swaps of a wild on a table that the one card tapped in the hand could make. */
export function swaps(table) {
  const { taps } = touched(table);
  const isSwap = ({ type, card }) => type === "replace" && card === taps[0].id;
  const isOneCard = taps.length === 1 && taps[0].from === "hand";
  return isOneCard ? table.moves.map(({ move }) => move).filter(isSwap) : [];
}

async function consult(table, taps, question) {
  const touch = Object.assign(touched(table), { taps, answer: null });
  table.redraw();
  try {
    const answer = await question();
    if (touch.taps !== taps) return; // There has been another tap since.
    const goTogether = answer.offers.length || answer.addable.length || answer.lacks.length;
    if (taps.length > 1 && !goTogether) return choose(table, taps.slice(-1));
    touch.answer = answer;
  } catch (error) {
    touch.taps = [];
    notify(error.message);
  }
  table.redraw();
}

const NOTHING = { offers: [], addable: [], lacks: [] };

export const choose = (table, taps) =>
  consult(table, taps, () => (taps.length ? ask(taps) : NOTHING));

export const askForHint = (table) =>
  consult(table, [], async () => ({ ...NOTHING, ...(await request("hint")) }));

/** A second tap puts a card back. One that does not go with the others is chosen by itself. */
export function tap(table, id, from, at, where = {}) {
  // Cards of the hand go with each other, and with one card on a table.
  const fits = (each) => ["hand hand", "hand table", "table hand"].includes(`${each.from} ${from}`);
  const others = touched(table).taps.filter(fits);
  const rest = others.filter((each) => each.at !== at);
  choose(table, isTapped(table, at) ? rest : [...rest, { id, from, at, ...where }]);
}
