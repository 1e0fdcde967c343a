// The bottom of the screen: the hand, the tapped card's facts, and the moves that go with it.

import { h } from "../dom.js";
import { button } from "../widgets.js";
import { CARDS, caption, card, nameOf, planetOf, sorted, suiteNeeds } from "./cards.js";
import { attemptToLay, label, laysCards, movesFrom, movesWith, uses } from "./choices.js";

const PROMPTS = {
  draw: "Your turn: draw to fill your hand.",
  play: "Lay any ringed cards, then discard one.",
  forfeit: "You must give up a moon: tap one.",
  deal: "The round is over, and you are the dealer.",
};

/** Either `indexes` into the hand, or the `id` of a card elsewhere and its `place` if it is ours. */
let tapped = { indexes: [] };

function tap(table, what) {
  tapped = { indexes: [], version: table.version, ...what };
  table.redraw();
}

export const inspect = (table, id, place) => tap(table, { id, place });

export function dock(table) {
  const { view, moves, events, version } = table;
  if (tapped.version !== version) tapped = { indexes: [] };
  const hand = sorted(view.hand);
  const { indexes } = tapped;
  const picked = indexes.map((index) => hand[index]);
  const shown = tapped.id ?? picked.at(-1);
  const drawn = events[0]?.type === "drew" ? (events[0].cards ?? []) : [];

  function toggle(index) {
    if (indexes.includes(index)) return tap(table, { indexes: indexes.filter((i) => i !== index) });
    const goTogether = moves.some((move) => uses(move, [...picked, hand[index]]));
    tap(table, { indexes: goTogether ? [...indexes, index] : [index] });
  }

  const handCard = (id, index) =>
    card(id, {
      key: id,
      "aria-pressed": indexes.includes(index),
      class: [
        moves.some((move) => (laysCards(move) || move.type === "forfeit") && uses(move, [id])) &&
          "playable",
        drawn.includes(id) && hand.lastIndexOf(id) === index && "drawn",
      ],
      onclick: () => toggle(index),
    });

  return h(
    "section.dock",
    { class: table.myTurn && "my-turn" },
    shown ? facts(table, shown) : h("p.prompt", { role: "status" }, prompt(table)),
    h("div.actions", actions(table, picked)),
    h("div.hand", { role: "group", "aria-label": "Your hand" }, hand.map(handCard)),
  );
}

function prompt({ view, names, myTurn }) {
  if (view.outcome) return "The game is over.";
  if (myTurn) return PROMPTS[view.phase];
  return `${names[view.to_move[0]]} ${view.phase === "deal" ? "deals next" : "is playing"}…`;
}

function facts(table, id) {
  const { view } = table;
  const planet = planetOf(id);
  return h(
    "div.facts",
    h(
      "p",
      h("strong", nameOf(id)),
      h(
        "span.hint",
        ` ${caption(id)} · worth ${CARDS[id].value}`,
        CARDS[id].kind === "moon_wild" && ` · also lies with the ${CARDS[id].row}`,
      ),
    ),
    h("button.close", { "aria-label": "Put the card back", onclick: () => tap(table, {}) }, "×"),
    h("p.hint", CARDS[id].facts.join(" ")),
    planet && suiteNeeds(planet, view),
  );
}

function actions({ view, moves, play, myTurn }, picked) {
  const plain = moves.filter((move) => !move.card && !move.cards);
  let offered = [];
  if (picked.length) offered = movesWith(moves, picked);
  else if (tapped.id) offered = movesFrom(moves, tapped.place, tapped.id);
  // A moon by itself does not offer lose-moon: that begins with tapping the action card.
  if (picked.length === 1) offered = offered.filter((move) => move.moon !== picked[0]);

  const stuck = myTurn && view.phase === "play" && picked.length === 1 && !offered.some(laysCards);
  const attempt = stuck && attemptToLay(picked[0], view.hand);
  return [
    [...plain, ...offered].map((move) =>
      button(label(move, view), () => play(move.notation), {
        key: move.notation,
        "data-move": move.notation,
        class: move.type === "discard" && "warm",
      }),
    ),
    attempt && button("Why can't I lay it?", () => play(attempt), { class: "quiet" }),
  ];
}
