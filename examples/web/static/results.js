// A round's result, and a game's, stay on screen until dismissed, though play may have gone on.
import { h } from "./dom.js";
import { button, fold } from "./widgets.js";
import { t } from "./words.js";

// A spectator may be a television that no one touches.
const SPECTATOR_MILLISECONDS = { round: 12000, game: 60000 };

const AWAITED = {
  choose: t("Everyone is waiting for you to pick the next category."),
  deal: t("Everyone is waiting for you to deal."),
};

/** The number, from 0, of the round to show in place of the board, or else null. */
export function roundToShow({ view, local, recall }) {
  const last = view.scoresheet.length - 1;
  if (local.reopened <= last) return local.reopened;
  return last >= (recall("rounds read") ?? 0) ? last : null;
}

export function reopen({ local, redraw }, round) {
  local.reopened = round;
  redraw();
}

/** Runs `action` after a while, unless the function that it returns has run it first. */
export function soon({ local, redraw }, milliseconds, action) {
  function now() {
    clearTimeout(local.timer);
    local.timer = null;
    action();
    redraw();
  }
  if (milliseconds) local.timer ??= setTimeout(now, milliseconds);
  return now;
}

/** The foot of a round's result: what has happened behind it, and some buttons. */
export function foot({ view, myTurn }, cue, ...buttons) {
  const awaited = myTurn && (AWAITED[view.phase] ?? t("Play has gone on, and it is your turn."));
  const text = cue || awaited;
  return h("div.stack.pinned", text && h("p.cue", { role: "status" }, text), buttons);
}

export function continueButton(table, round) {
  const { view, seat, ending, local, recall, remember } = table;
  const isUnattended = seat === null && local.reopened === undefined;
  const dismiss = soon(table, isUnattended && SPECTATOR_MILLISECONDS.round, () => {
    remember("rounds read", Math.max(round + 1, recall("rounds read")));
    delete local.reopened;
  });
  const onward = button(t("Continue"), dismiss, { class: "big", key: "on", "data-focus": "" });
  return foot(table, view.outcome && `${t("Game over")}. ${ending}`, onward);
}

export const standingName = ({ names, view }, seat) =>
  view.resigned.includes(seat) ? `${names[seat]} (${t("resigned")})` : names[seat];

export function ending(table, standings) {
  const { ending, match, seat, isPast, isUnread, act, showMatch } = table;
  const isUnattended = isUnread && seat === null;
  const leave = soon(table, isUnattended && SPECTATOR_MILLISECONDS.game, () => showMatch(null));
  const rematch = async () => (await act("rematch", { match })) && leave();
  const onward = !isPast
    ? seat !== null && button(t("Rematch"), rematch)
    : isUnread && seat !== null
      ? button(t("Join the rematch"), rematch)
      : button(t("Go to the latest game"), leave);
  return h(
    "section.panel.ending",
    h("h1", { "data-focus": "" }, t("Game over")),
    h("p", ending),
    standings,
    isUnread && h("p.cue", { role: "status" }, t("A rematch has begun.")),
    h("div.row.wrap", onward, h("a.button.quiet", { href: "#" }, t("New table"))),
  );
}

export function earlierGames({ earlier, showMatch }) {
  const open = (match) =>
    button(t("Game {number}", { number: match + 1 }), () => showMatch(match), { class: "quiet" });
  return earlier.length > 0 && fold(t("Earlier games"), h("div.row.wrap", earlier.map(open)));
}
