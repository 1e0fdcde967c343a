// The table's say over the judge. One person amends the verdict, and everyone sees it change.
import { h, notify } from "../dom.js";
import { button } from "../widgets.js";
import { listed, t } from "../words.js";

const DEEDS = {
  join: (values) => t("{name} joins: {words}", values),
  part: (values) => t("{name} parts: {words}", values),
  strike: (values) => t("{name} strikes: {words}", values),
  unstrike: (values) => t("{name} restores: {words}", values),
};

export function amendmentList({ amendments, names }, round) {
  const line = ({ seat, action, words }) =>
    h("li", DEEDS[action]({ name: names[seat], words: words.join(", ") }));
  return h("ol.log.amendments", amendments.filter((each) => each.round === round).map(line));
}

export function verdictPanel(table) {
  const { view, names, umpire, verdict, late, match, local, act, redraw } = table;
  const { round } = view;
  if (local.verdict?.moment !== `${match} ${round}`)
    local.verdict = { moment: `${match} ${round}`, picked: [] };
  const { picked } = local.verdict;
  const nameOf = (seat) => names[seat];
  const isUmpire = view.seat === umpire;
  const deciding = t("{name} has the last word", { name: names[umpire] });
  const made = table.amendments
    .filter((each) => each.round === round)
    .map(({ action, words }) => ({ action, words }));

  async function amend(amendments) {
    if (await act("amend", { round, amendments })) pick([]);
  }

  function pick(words) {
    local.verdict.picked = words;
    redraw();
  }

  function toggle(text) {
    if (!isUmpire) return notify(deciding);
    pick(picked.includes(text) ? picked.filter((each) => each !== text) : [...picked, text]);
  }

  const word = ({ text, count }) =>
    h(
      "button.word",
      { "aria-pressed": picked.includes(text), onclick: () => toggle(text) },
      h("bdi", { lang: view.rules.language }, text),
      count > 1 && h("small", ` ×${count}`),
    );
  const group = ({ words, struck, reasons, why }) =>
    h(
      "li",
      { class: [struck && "struck", words.length > 1 && "joined"] },
      words.map(word),
      words.length > 1 &&
        h(
          "p.hint",
          [...why, ...(reasons.includes("leader") ? [t("joined by the table")] : [])].join(", "),
        ),
    );
  const doubt = ([one, other]) =>
    h(
      "li.row.doubt",
      h("p", t("Are “{one}” and “{other}” one word?", { one, other })),
      isUmpire && button(t("Yes"), () => amend([...made, { action: "join", words: [one, other] }])),
    );

  const touched = verdict.groups.filter(({ words }) =>
    words.some(({ text }) => picked.includes(text)),
  );
  const tool = (label, action, whyNot) =>
    button(label, () => amend([...made, { action, words: picked }]), { class: "quiet", whyNot });
  const tools = [
    tool(
      t("Join words"),
      "join",
      touched.length < 2 && t("First tap two words that are not joined."),
    ),
    tool(
      t("Part"),
      "part",
      !touched.some(({ words }) => words.length > 1) && t("First tap a word in a group."),
    ),
    touched.length > 0 && touched.every(({ struck }) => struck)
      ? tool(t("Restore"), "unstrike")
      : tool(t("Strike"), "strike", !touched.length && t("First tap a word.")),
    button(t("Undo"), () => amend(made.slice(0, -1)), {
      class: "quiet",
      whyNot: !made.length && t("There is nothing to undo."),
    }),
  ];
  return [
    h(
      "section.panel",
      h("h2", { "data-focus": "" }, isUmpire ? t("You have the last word") : deciding),
      isUmpire &&
        h(
          "p.hint",
          t(
            "Tap words to join those that are one word, part those that are not, or strike what does not fit.",
          ),
        ),
      late.length > 0 &&
        h("p.cue", t("These sheets came in late: {names}.", { names: listed(late.map(nameOf)) })),
      h("ul.stack", verdict.near_misses.map(doubt)),
      h("ul.groups", verdict.groups.map(group)),
      amendmentList(table, round),
    ),
    isUmpire &&
      h(
        "div.stack.pinned",
        h("div.tools", tools),
        button(t("Read the words out"), () => act("confront", { round }), { class: "big" }),
      ),
  ];
}
