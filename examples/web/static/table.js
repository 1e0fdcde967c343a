// The page at a seat's link: holds the latest snapshot, sends moves, and has the game draw itself.

import { follow, request } from "./api.js";
import { draw, h, notify } from "./dom.js";
import { board as planetaire } from "./planetaire/board.js";
import { board as rakieta } from "./rakieta/board.js";
import { TITLES } from "./widgets.js";

const BOARDS = { planetaire, rakieta };
const page = document.getElementById("page");

let snapshot = null;
let offline = false;
let playedFrom = null;

const reconnect = follow({
  onSnapshot(latest) {
    offline = false;
    show(latest);
  },
  onOffline() {
    offline = true;
    redraw();
  },
  onUnknownLink(reason) {
    const home = h("a.button", { href: "." }, "Start a table");
    draw(page, [h("main.narrow", h("section.panel", h("p", reason), home))]);
  },
});
addEventListener("hashchange", () => location.reload());

function show(latest) {
  // The reply to a move can overtake an older snapshot on the socket.
  if (!snapshot || latest.version >= snapshot.version) snapshot = latest;
  redraw();
}

async function play(...moves) {
  const { version } = snapshot;
  if (playedFrom === version) return;
  playedFrom = version;
  try {
    const reply = await request("moves", { version, moves });
    if (reply.version > snapshot.version) show(reply);
  } catch (error) {
    playedFrom = null;
    notify(error.message);
    reconnect(); // In case this page had fallen behind.
  }
}

function redraw() {
  const warning =
    offline && h("p.offline", { role: "status" }, "Reconnecting… Your game is saved.");
  if (!snapshot) return draw(page, [warning]);
  const { game, view, players } = snapshot;
  const names = players.map((player) => player.name);
  const myTurn = view.to_move.includes(view.seat);
  document.title = `${myTurn ? "● " : ""}${names[view.seat] ?? "Watching"} · ${TITLES[game]}`;
  const header = h(
    "header",
    { "data-version": snapshot.version },
    h(
      "a.brand",
      { href: ".", title: "Your tables" },
      h("img", { src: "icon.svg", alt: "" }),
      TITLES[game],
    ),
    h("bdi.tag", names[view.seat] ?? "Watching"),
  );
  const screen = page.querySelector("main");
  draw(page, [warning, header, BOARDS[game]({ ...snapshot, names, myTurn, play, redraw })]);
  if (!screen?.isConnected) scrollTo(0, 0);
}
