// The secret sheet. Answers stay in this tab until they are handed in, in one request.

import { h } from "../dom.js";
import { recall, remember } from "../memory.js";
import { button } from "../widgets.js";

const FIELDS = ["1", "2", "3", "rocket"];

export function sheetForm({ view, play, myTurn, redraw }) {
  const draft = `sheet ${view.round}`;
  const answers = () => (myTurn && recall(draft)) || [...view.sheet];
  const blanks = answers().filter((answer) => !answer.trim()).length;

  function type(index, text) {
    remember(draft, answers().with(index, text));
    redraw();
  }

  // Enter moves on, since handing in cannot be undone.
  function next(key, index) {
    if (key.key !== "Enter" || key.isComposing) return;
    key.preventDefault();
    key.target.form.elements[index + 1].focus();
  }

  function handIn() {
    play(...answers().map((answer, index) => `write ${FIELDS[index]} ${answer}`), "done");
  }

  const field = (name, index) =>
    h(
      "label",
      { class: name === "rocket" && "rocket" },
      h("span", name.toUpperCase()),
      h("input", {
        value: answers()[index],
        disabled: !myTurn,
        lang: view.rules.language,
        autocomplete: "off",
        autocapitalize: "none",
        enterkeyhint: "next",
        oninput: (input) => type(index, input.target.value),
        onkeydown: (key) => next(key, index),
      }),
    );
  return h(
    "form.sheet",
    FIELDS.map(field),
    myTurn && button(blanks ? `Hand in (${blanks} blank)` : "Hand in", handIn, { class: "big" }),
  );
}
