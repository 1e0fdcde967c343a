// The secret sheet. Answers are kept in this browser until they are handed in, in one request.
// The server is kept up to date with a draft, which counts if the others go on without this player.
import { token } from "../api.js";
import { send } from "../connection.js";
import { h } from "../dom.js";
import { forget, recall, remember } from "../memory.js";
import { button, enterMovesOn } from "../widgets.js";
import { t } from "../words.js";

const FIELDS = ["1", "2", "3", "rocket"];
const LONGEST_ANSWER = 100;
const MILLISECONDS = { betweenDrafts: 300, afterFailure: 1500 };

let timer = null;
let isSending = false;

/** Sends the draft that the server lacks, if any. One at a time, so none overtakes a newer one. */
export async function sendDraft(holder, redraw) {
  const memory = `${holder} unsent`;
  const draft = recall(memory);
  if (!draft || isSending) return;
  clearTimeout(timer);
  [timer, isSending] = [null, true];
  const { status, data } = await send(holder, "draft", draft).catch(() => ({}));
  isSending = false;
  const isAnswered = status < 500;
  if (isAnswered && JSON.stringify(recall(memory)) === JSON.stringify(draft)) forget(memory);
  if (data?.code === "too_late") {
    remember(`${holder} note`, t(data.message));
    redraw();
  }
  const pause = isAnswered ? MILLISECONDS.betweenDrafts : MILLISECONDS.afterFailure;
  timer = setTimeout(() => ((timer = null), sendDraft(holder, redraw)), pause);
}

export function sheetForm(table) {
  const { view, match, play, myTurn, isBusy, away, redraw } = table;
  const [holder, memory] = [token(), `sheet ${view.round}`];
  const isOpen = myTurn || away.includes(view.seat);
  const answers = () => (isOpen && table.recall(memory)) || [...view.sheet];
  const blanks = answers().filter((answer) => !answer.trim()).length;

  function type(index, text) {
    table.remember(memory, answers().with(index, text.toWellFormed()));
    remember(`${holder} unsent`, { match, round: view.round, answers: answers() });
    if (timer === null) sendDraft(holder, redraw);
    redraw();
  }

  async function handIn() {
    if (blanks === FIELDS.length && !confirm(t("Hand in an empty sheet?"))) return;
    const writes = answers().map((answer, index) => `write ${FIELDS[index]} ${answer}`);
    if (await play(...writes, "done")) forget(`${holder} unsent`);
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
        maxlength: LONGEST_ANSWER,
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
