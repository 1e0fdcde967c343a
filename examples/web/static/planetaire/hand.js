// The bottom of the screen: what to do, what the tapped cards can do, and the hand.
import { h } from "../dom.js";
import { skipButtons } from "../people.js";
import { button } from "../widgets.js";
import { listed, t } from "../words.js";
import { CARDS, card, nameOf, sorted } from "./cards.js";
import { askForHint, choose, isTapped, swaps, tap, touched } from "./touch.js";

const PROMPTS = {
  draw: t("Your turn: draw to fill your hand."),
  play: t("Tap cards to lay them, then discard one."),
  forfeit: t("You must give up a moon: tap one."),
  deal: t("The round is over, and you deal the next."),
};

export function dock(table) {
  const { view, moves, gained, myTurn } = table;
  const { taps, answer } = touched(table);
  const hand = sorted(view.hand);
  const useful = taps.length
    ? (answer?.addable ?? [])
    : moves
        .map(({ move }) => move)
        .filter(({ type }) => view.phase !== "play" || ["lay", "suite", "replace"].includes(type))
        .flatMap((move) => move.cards ?? move.card);

  const handCard = (id, index) =>
    card(id, {
      key: id,
      "aria-pressed": isTapped(table, index),
      "data-new": t("new"),
      class: [
        useful.includes(id) && "playable",
        gained.includes(id) && hand.lastIndexOf(id) === index && "drawn",
      ],
      onclick: () => tap(table, id, "hand", index),
    });

  return h(
    "section.dock",
    { class: [myTurn && "my-turn", taps.length > 0 && "choosing"] },
    h("p.prompt", { role: "status", "data-focus": "" }, prompt(table)),
    h("div.chosen", { "aria-live": "polite" }, chosen(table)),
    h("div.hand", { role: "group", "aria-label": t("Your hand") }, hand.map(handCard)),
    h("div.actions", actions(table)),
  );
}

function prompt({ view, names, myTurn }) {
  if (view.outcome) return t("Game over");
  if (myTurn) return PROMPTS[view.phase];
  const name = names[view.to_move[0]];
  return view.phase === "deal"
    ? t("Next to deal: {name}", { name })
    : t("Now playing: {name}", { name });
}

function chosen(table) {
  const { taps, answer } = touched(table);
  if (!taps.length) return answer?.reason && h("p", answer.reason);
  const { name, role } = CARDS[taps.at(-1).id];
  return [
    h("p", h("strong", name), " ", h("span.hint", role)),
    h(
      "button.close",
      { "aria-label": t("Put the cards back"), onclick: () => choose(table, []) },
      "×",
    ),
    answer && advice(table, answer),
  ];
}

function advice(table, { refusal, offers, lacks, addable }) {
  const cards = listed(lacks.map(nameOf));
  if (swaps(table).length > 1) return h("p", t("To swap it for a wild, tap one that is ringed."));
  if (refusal) return h("p.refusal", refusal.message);
  if (lacks.length && touched(table).taps[0].from === "table")
    return h("p.refusal", t("To pick it up, you need a card for its place: {cards}.", { cards }));
  if (lacks.length) return h("p", t("For the suite, add: {cards}.", { cards }));
  return !offers.length && addable.length > 0 && h("p", t("Now tap one of the ringed cards."));
}

function actions(table) {
  const { moves, play, myTurn } = table;
  const { taps, answer } = touched(table);
  const needNoCard = moves.filter(({ move }) => !move.card && !move.cards);
  const offers = answer?.offers.length ? answer.offers : needNoCard;
  const offer = ({ label, warning, notation, move }) =>
    button([label, warning && h("small", warning)], () => play(notation), {
      key: notation,
      "data-move": notation,
      class: (warning || move.type === "discard") && "warm",
    });
  const mayHint = myTurn && moves.length > 1 && !taps.length && !answer?.reason;
  return [
    offers.map(offer),
    mayHint && button(t("Hint"), () => askForHint(table), { class: "quiet" }),
    !taps.length && skipButtons(table),
  ];
}
