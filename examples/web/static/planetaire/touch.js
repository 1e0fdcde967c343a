// The cards that a player has tapped. What they can do, or why nothing, is the library's answer.
import { request } from "../api.js";
import { notify } from "../dom.js";
import { CARDS } from "./cards.js";

const PICKS_UP = ["take", "replace"];

/** `taps` are { id, from, at }, where `from` is "hand", "pile" or "table" and `at` tells them apart. */
export function touched({ local, match, version, myTurn }) {
  const moment = `${match} ${version} ${myTurn}`;
  if (local.touch?.moment !== moment) local.touch = { moment, taps: [], answer: null };
  return local.touch;
}

export const isTapped = (table, at) => touched(table).taps.some((tap) => tap.at === at);

async function ask(taps) {
  if (taps[0].from === "pile") return request("select", { move: "draw discard" });
  const answer = await request("select", { cards: taps.map((tap) => tap.id) });
  const laid = taps.find((tap) => tap.from === "table");
  if (!laid || answer.refusal) return answer;
  // The hand may hold the same card, and its moves are not this one's.
  const moves = answer.moves.filter((move) => PICKS_UP.includes(move.type));
  const mayGoOn = answer.addable.length > 0 && CARDS[laid.id].kind.endsWith("wild");
  if (moves.length || mayGoOn) return { ...answer, moves, lacks: [] };
  return request("select", { move: `take ${laid.id}` });
}

async function consult(table, taps, question) {
  const touch = Object.assign(touched(table), { taps, answer: null });
  table.redraw();
  try {
    const answer = await question();
    if (touch.taps !== taps) return; // There has been another tap since.
    const goTogether = answer.moves.length || answer.addable.length || answer.lacks.length;
    if (taps.length > 1 && !goTogether) return choose(table, taps.slice(-1));
    touch.answer = answer;
  } catch (error) {
    touch.taps = [];
    notify(error.message);
  }
  table.redraw();
}

const NOTHING = { moves: [], addable: [], lacks: [] };

export const choose = (table, taps) =>
  consult(table, taps, () => (taps.length ? ask(taps) : NOTHING));

export const askForHint = (table) =>
  consult(table, [], async () => ({ ...NOTHING, ...(await request("hint")) }));

/** A second tap puts a card back. One that does not go with the others is chosen by itself. */
export function tap(table, id, from, at) {
  // Cards of the hand go with each other, and with one card on a table.
  const fits = (each) => ["hand hand", "hand table", "table hand"].includes(`${each.from} ${from}`);
  const others = touched(table).taps.filter(fits);
  const rest = others.filter((each) => each.at !== at);
  choose(table, isTapped(table, at) ? rest : [...rest, { id, from, at }]);
}
