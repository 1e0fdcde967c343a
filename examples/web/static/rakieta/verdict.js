// The leader's say over the judge. The server applies the amendments, and sends back the groups.

import { request } from "../api.js";
import { h, notify } from "../dom.js";
import { recall, remember } from "../memory.js";
import { button } from "../widgets.js";

const REASONS = {
  form: "forms of one word",
  diminutive: "a diminutive",
  feminine: "masculine and feminine",
  diacritics: "typed without diacritics",
  spacing: "hyphens or spaces",
  article: "an article",
  leader: "joined by the leader",
};

let draft = {};

async function amend({ view, redraw }, amendments) {
  draft.loading = true;
  try {
    const verdict = await request("verdict", { amendments });
    remember(`amendments ${view.round}`, amendments);
    if (draft.round === view.round) draft = { round: view.round, picked: [], amendments, verdict };
    redraw();
  } catch (error) {
    draft.loading = false;
    // For the others, it only means that the leader has already finished.
    if (view.seat === view.leader) notify(error.message);
  }
}

export function verdictPanel(table) {
  const { view, myTurn, play, redraw } = table;
  if (draft.round !== view.round) draft = { round: view.round };
  if (!draft.verdict) {
    if (!draft.loading) amend(table, recall(`amendments ${view.round}`) ?? []);
    return h("p.hint", "Asking the judge…");
  }
  const { verdict, picked, amendments } = draft;

  function toggle(text) {
    draft.picked = picked.includes(text) ? picked.filter((p) => p !== text) : [...picked, text];
    redraw();
  }

  const word = ({ text, count }) =>
    h(
      "button.word",
      { "aria-pressed": picked.includes(text), disabled: !myTurn, onclick: () => toggle(text) },
      h("bdi", { lang: view.rules.language }, text),
      count > 1 && h("small", ` ×${count}`),
    );
  const group = ({ words, struck, reasons }) =>
    h(
      "li",
      { class: [struck && "struck", words.length > 1 && "joined"] },
      words.map(word),
      words.length > 1 &&
        h("p.hint", reasons.map((reason) => REASONS[reason] ?? reason).join(", ")),
    );
  const list = h("ul.groups", verdict.groups.map(group));
  if (!myTurn) return list;

  const touched = verdict.groups.filter(({ words }) =>
    words.some(({ text }) => picked.includes(text)),
  );
  const change = (changed) => () => draft.loading || amend(table, changed);
  const tool = (label, action, enabled) =>
    button(label, change([...amendments, { action, words: picked }]), {
      class: "quiet",
      disabled: !enabled,
    });
  const restoring = touched.length > 0 && touched.every(({ struck }) => struck);
  return [
    h(
      "section.panel",
      h("h2", "You have the last word"),
      h(
        "p.hint",
        "Tap words to join those that are one word, part those that are not, or strike what does not fit.",
      ),
      list,
    ),
    h(
      "div.stack.pinned",
      h(
        "div.tools",
        tool("Join", "join", touched.length > 1),
        tool(
          "Part",
          "part",
          touched.some(({ words }) => words.length > 1),
        ),
        restoring
          ? tool("Restore", "unstrike", true)
          : tool("Strike", "strike", touched.length > 0),
        button("Undo", change(amendments.slice(0, -1)), {
          class: "quiet",
          disabled: !amendments.length,
        }),
      ),
      button("Read the words out", () => draft.loading || play(verdict.notation), { class: "big" }),
    ),
  ];
}
