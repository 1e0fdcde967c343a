// A round's result stays on screen until it is dismissed, though the game may have gone on.
import { button } from "./widgets.js";
import { t } from "./words.js";

const SPECTATOR_MILLISECONDS = 12000;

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

export function continueButton(table, round) {
  const { view, local, recall, remember } = table;
  // A spectator may be a television that no one touches.
  const isUnattended = view.seat === null && local.reopened === undefined;
  const dismiss = soon(table, isUnattended && SPECTATOR_MILLISECONDS, () => {
    remember("rounds read", Math.max(round + 1, recall("rounds read")));
    delete local.reopened;
  });
  return button(t("Continue"), dismiss, { class: "big pinned", "data-focus": "" });
}
