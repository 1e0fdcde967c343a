// Reads a scored round out word by word, lighting up the sheets as it goes.

import { h } from "../dom.js";
import { recall, remember } from "../memory.js";
import { continueButton } from "../results.js";
import { button, listed, signed } from "../widgets.js";

const MILLISECONDS_A_WORD = { alone: 1300, scoring: 2600 };
const MARKS = { rocketed: "0", repeated: "twice", struck: "out" };

let timer = null;

export function reveal(table, result) {
  const { view, redraw } = table;
  const rounds = view.scoresheet.length;
  const { words } = result;
  const index = recall(`word ${rounds}`) ?? 0;
  const word = words[index];

  function goTo(place) {
    clearTimeout(timer);
    timer = null;
    remember(`word ${rounds}`, place);
    redraw();
  }
  const next = () => goTo(index + 1);
  if (word)
    timer ??= setTimeout(next, MILLISECONDS_A_WORD[word.answers.length > 1 ? "scoring" : "alone"]);

  return h(
    "main.stack.reveal",
    { key: rounds },
    h("p.hint", `Round ${rounds}: ${result.category}`),
    word ? spotlight(table, word, index) : h("h1", "All the sheets"),
    sheets(table, result, word && words.slice(0, index + 1)),
    word
      ? h(
          "div.tools.pinned",
          { key: "reading" },
          button("Show all", () => goTo(words.length), { class: "quiet" }),
          button("Next word", null, { onclick: next }),
        )
      : continueButton(table),
  );
}

function spotlight({ names, view }, { text, reader, answers }, index) {
  const scoring = answers.filter((answer) => answer.points);
  const mark = scoring[0]?.mark ?? "alone";
  const who = listed(scoring.map(({ seat }) => names[seat]));
  return h(
    "section.spotlight",
    { class: mark, "aria-live": "polite" },
    h("p", `${names[reader]} reads`),
    h("h1", { key: index, lang: view.rules.language }, text),
    h(
      "p",
      mark === "hit" && "ROCKET! ",
      scoring.length ? `${signed(scoring[0].points)} to ${who}` : "No one else has it.",
    ),
  );
}

/** Everyone's sheet. Given the words `read` so far, the other answers stay covered. */
export function sheets({ names, view }, result, read) {
  const has = (word, { seat, field }) =>
    word.answers.some((a) => a.seat === seat && a.field === field);
  const isOpen = (answer) => !read || read.some((word) => has(word, answer));
  const line = (answer) => {
    const place = h("small", answer.field === "rocket" ? "R" : answer.field);
    if (!isOpen(answer)) return h("li.covered", place, h("span"));
    return h(
      "li",
      { class: [answer.mark, read && has(read.at(-1), answer) && "current"] },
      place,
      h("bdi", { lang: view.rules.language }, answer.text),
      h(
        "small",
        { title: answer.mark },
        answer.points ? signed(answer.points) : MARKS[answer.mark],
      ),
    );
  };
  return h(
    "div.sheets",
    result.answers.map((answers, seat) => {
      const points = answers.filter(isOpen).reduce((sum, answer) => sum + answer.points, 0);
      return h(
        "section",
        h("h3.row", h("bdi.who", names[seat]), signed(points)),
        h("ol", answers.map(line)),
      );
    }),
  );
}
