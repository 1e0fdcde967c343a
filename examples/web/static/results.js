// A round's result stays on screen until it is dismissed, though the game may have gone on.

import { recall, remember } from "./memory.js";
import { button } from "./widgets.js";

const SPECTATOR_MILLISECONDS = 12000;

let timer = null;

export const unreadResult = ({ view }) =>
  view.scoresheet.length > recall("rounds read") && view.scoresheet.at(-1);

export function continueButton({ view, redraw }) {
  function dismiss() {
    clearTimeout(timer);
    timer = null;
    remember("rounds read", view.scoresheet.length);
    redraw();
  }
  // A spectator may be a television that no one touches.
  if (view.seat === null) timer ??= setTimeout(dismiss, SPECTATOR_MILLISECONDS);
  return button("Continue", dismiss, { class: "big pinned" });
}
