// The secret sheet. Answers are kept in this browser until they are handed in, in one request.
import { token } from "../api.js";
import { send } from "../connection.js";
import { h } from "../dom.js";
import { button, enterMovesOn } from "../widgets.js";
import { t } from "../words.js";

const FIELDS = ["1", "2", "3", "rocket"];
const TYPING_PAUSE = 600;

export function sheetForm({ view, play, myTurn, isBusy, away, local, recall, remember, redraw }) {
  const draft = `sheet ${view.round}`;
  const isOpen = myTurn || away.includes(view.seat);
  const answers = () => (isOpen && recall(draft)) || [...view.sheet];
  const blanks = answers().filter((answer) => !answer.trim()).length;

  function type(index, text) {
    remember(draft, answers().with(index, text));
    // The server has a copy, which counts if the others go on without this player.
    const [holder, copy] = [token(), { round: view.round, answers: answers() }];
    clearTimeout(local.typing);
    local.typing = setTimeout(() => send(holder, "draft", copy).catch(() => {}), TYPING_PAUSE);
    redraw();
  }

  function handIn() {
    if (blanks === FIELDS.length && !confirm(t("Hand in an empty sheet?"))) return;
    clearTimeout(local.typing);
    play(...answers().map((answer, index) => `write ${FIELDS[index]} ${answer}`), "done");
  }

  const field = (name, index) =>
    h(
      "label",
      { class: name === "rocket" && "rocket" },
      h("span", name === "rocket" ? t("ROCKET") : name),
      h("input", {
        value: answers()[index],
        readonly: myTurn && !isBusy ? null : "",
        "data-focus": myTurn && index === 0 ? "" : null,
        lang: view.rules.language,
        autocomplete: "off",
        autocapitalize: "none",
        enterkeyhint: "next",
        oninput: (input) => type(index, input.target.value),
      }),
    );
  const label = blanks ? t("Hand in (blank: {blanks})", { blanks }) : t("Hand in");
  return h(
    "form.sheet",
    { onkeydown: enterMovesOn },
    myTurn &&
      h(
        "p",
        t(
          "Write what you think the others will write. In ROCKET, put a word that someone else will read out: you score, and they do not.",
        ),
      ),
    FIELDS.map(field),
    myTurn && button(isBusy ? t("Handing in…") : label, handIn, { class: "big" }),
  );
}
