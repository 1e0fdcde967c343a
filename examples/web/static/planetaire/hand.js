// The bottom of the screen: what to do, what the tapped cards can do, and the hand.
import { h } from "../dom.js";
import { button } from "../widgets.js";
import { listed, t } from "../words.js";
import { CARDS, card, nameOf, sorted } from "./cards.js";
import { askForHint, choose, isTapped, tap, touched } from "./touch.js";

const PROMPTS = {
  draw: t("Your turn: draw to fill your hand."),
  play: t("Tap cards to lay them, then discard one."),
  forfeit: t("You must give up a moon: tap one."),
  deal: t("The round is over, and you deal the next."),
};

export function dock(table) {
  const { view, moves, transfers, myTurn } = table;
  const { taps, answer } = touched(table);
  const hand = sorted(view.hand);
  const gained = transfers.filter(
    ({ target }) => target.area === "hand" && target.seat === view.seat,
  );
  const useful = taps.length
    ? (answer?.addable ?? [])
    : moves
        .filter((move) => move.type !== "discard" && move.type !== "take")
        .flatMap((move) => move.cards ?? move.card);

  const handCard = (id, index) =>
    card(id, {
      key: id,
      "aria-pressed": isTapped(table, index),
      "data-new": t("new"),
      class: [
        useful.includes(id) && "playable",
        gained.some((each) => each.card === id) && hand.lastIndexOf(id) === index && "drawn",
      ],
      onclick: () => tap(table, id, "hand", index),
    });

  return h(
    "section.dock",
    { class: myTurn && "my-turn" },
    h("p.prompt", { role: "status", "data-focus": "" }, prompt(table)),
    h("div.chosen", { "aria-live": "polite" }, chosen(table)),
    h("div.hand", { role: "group", "aria-label": t("Your hand") }, hand.map(handCard)),
    h("div.actions", actions(table)),
  );
}

function prompt({ view, names, myTurn }) {
  if (view.outcome) return t("Game over");
  return myTurn ? PROMPTS[view.phase] : t("Now playing: {name}", { name: names[view.to_move[0]] });
}

function chosen(table) {
  const { taps, answer } = touched(table);
  if (!taps.length) return answer?.reason && h("p", answer.reason);
  const { name, role } = CARDS[taps.at(-1).id];
  const lacks = answer?.lacks.length > 0 && listed(answer.lacks.map(nameOf));
  const isUnfinished = answer && !answer.moves.length && answer.addable.length > 0;
  return [
    h("p", h("strong", name), " ", h("span.hint", role)),
    h(
      "button.close",
      { "aria-label": t("Put the cards back"), onclick: () => choose(table, []) },
      "×",
    ),
    answer?.refusal
      ? h("p.refusal", answer.refusal)
      : lacks
        ? h("p", t("For the suite, add: {cards}.", { cards: lacks }))
        : isUnfinished && h("p", t("Now tap one of the ringed cards.")),
  ];
}

function actions(table) {
  const { moves, play, myTurn } = table;
  const { taps, answer } = touched(table);
  const needNoCard = moves.filter((move) => !move.card && !move.cards);
  const offers = answer?.moves.length ? answer.moves : needNoCard;
  const offer = ({ label, warning, notation, type }) =>
    button([label, warning && h("small", warning)], () => play(notation), {
      key: notation,
      "data-move": notation,
      class: (warning || type === "discard") && "warm",
    });
  const mayHint = myTurn && moves.length > 1 && !taps.length && !answer?.reason;
  return [
    offers.map(offer),
    mayHint && button(t("Hint"), () => askForHint(table), { class: "quiet" }),
  ];
}
