// Reads a scored round out word by word, lighting up the sheets as it goes.
import { h } from "../dom.js";
import { continueButton, foot, soon } from "../results.js";
import { button } from "../widgets.js";
import { signed, t } from "../words.js";

const MILLISECONDS_A_WORD = { alone: 1300, scoring: 2600 };

export function reveal(table, round) {
  const { view, working, recall, remember } = table;
  const { words, category } = view.scoresheet[round];
  const memory = `word ${round}`;
  const index = recall(memory) ?? 0;
  const word = words[index];
  const goTo = (place, after) => soon(table, after, () => remember(memory, place));
  const pause = word && MILLISECONDS_A_WORD[word.answers.length > 1 ? "scoring" : "alone"];
  return h(
    "main.stack.reveal",
    { key: round },
    h("p.hint", `${t("Round {number}", { number: round + 1 })}: ${category}`),
    word
      ? h(
          "section.spotlight",
          {
            class: ["hit", "match"].find((mark) =>
              word.answers.some((answer) => answer.mark === mark),
            ),
            "aria-live": "polite",
          },
          h("h1", { key: index, lang: view.rules.language }, word.text),
          h("p", working[round][index]),
        )
      : h("h1", t("All the sheets")),
    sheets(table, round, word && words.slice(0, index + 1)),
    word
      ? foot(
          table,
          view.outcome && t("This is the last round."),
          h(
            "div.tools",
            button(t("Show all"), goTo(words.length), { class: "quiet" }),
            button(t("Next word"), null, { onclick: goTo(index + 1, pause), "data-focus": "" }),
          ),
        )
      : continueButton(table, round),
  );
}

/** Everyone's sheet. Given the words `read` so far, the other answers stay covered. */
export function sheets({ names, view, about }, round, read) {
  const spot = ({ seat, field }) => `${seat} ${field}`;
  const spotsOf = (words) => new Set(words.flatMap((word) => word.answers.map(spot)));
  const [opened, current] = [spotsOf(read || []), spotsOf(read ? read.slice(-1) : [])];
  const isOpen = (answer) => !read || opened.has(spot(answer));

  function line(answer) {
    const place = h("small", answer.field === "rocket" ? "R" : answer.field);
    if (!isOpen(answer)) return h("li.covered", place, h("span"));
    return h(
      "li",
      { class: [answer.mark, current.has(spot(answer)) && "current"] },
      place,
      h("bdi", { lang: view.rules.language }, answer.text),
      h(
        "small",
        about.rakieta.marks[answer.mark],
        answer.points > 0 && ` ${signed(answer.points)}`,
      ),
    );
  }

  function sheet(answers, seat) {
    const points = answers.filter(isOpen).reduce((sum, answer) => sum + answer.points, 0);
    return h(
      "section",
      h("h3.row", h("bdi.who", names[seat]), signed(points)),
      h("ol", answers.map(line)),
    );
  }

  return h("div.sheets", view.scoresheet[round].answers.map(sheet));
}
