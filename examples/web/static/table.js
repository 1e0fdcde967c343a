// The page at a table's link: holds the latest snapshot, sends requests, and has the game draw itself.
import { reference, request, token } from "./api.js";
import { listen } from "./connection.js";
import { h, notify, report, show } from "./dom.js";
import { recall, remember } from "./memory.js";
import { awayBanner, joinForm } from "./people.js";
import { board as planetaire } from "./planetaire/board.js";
import { board as rakieta } from "./rakieta/board.js";
import { TITLES } from "./widgets.js";
import { t } from "./words.js";

const BOARDS = { planetaire, rakieta };
const REFERENCES = { planetaire: "cards", rakieta: "games" };
const LOG_LENGTH = 60;

/** After its first snapshot, a socket leaves out whatever has not changed. */
function merged(earlier, news) {
  if (!news.partial) return news;
  const events = [...news.events, ...earlier.events].slice(0, LOG_LENGTH);
  return {
    ...earlier,
    ...news,
    events,
    view: { scoresheet: earlier.view.scoresheet, ...news.view },
  };
}

/** A reply can overtake an older snapshot on the socket, and the other way round. */
const isOlder = (one, other) => (one.revision - other.revision || one.version - other.version) < 0;

/** Shows the table of the link's token, and returns a way to leave it. */
export function table() {
  const holder = token();
  const local = {}; // What the boards keep between one drawing and the next.
  let snapshot, heard, about, asking;
  let isBusy = false;

  function update(latest) {
    if (!snapshot || !isOlder(latest, snapshot)) snapshot = latest;
    asking ??= reference(REFERENCES[snapshot.game]).then((found) => {
      about = found;
      redraw();
    });
    redraw();
  }

  /** Sends a request that is answered with a snapshot, and says whether it was accepted. */
  async function act(route, body = {}) {
    if (isBusy) return notify(t("Waiting for an answer…"));
    isBusy = true;
    redraw();
    try {
      update(await request(route, body, holder));
      return true;
    } catch (error) {
      // If a repeat is stale, then the first try got through and only its reply was lost.
      if (!(error.wasRepeated && error.code === "stale")) notify(error.message);
      if (error.code === "stale") update(await request("table", undefined, holder));
    } finally {
      isBusy = false;
      redraw();
    }
  }

  function redraw() {
    if (token() !== holder) return;
    if (!about) return show(h("main.narrow", h("p.panel.waiting", t("Loading…"))));
    const { game, view, players, version, match, stalled } = snapshot;
    const names = players.map((player) => player.name);
    const myTurn = view.to_move.includes(view.seat) && !snapshot.away.includes(view.seat);
    const me = names[snapshot.seat] ?? t("Watching");
    const shown = {
      ...snapshot,
      ...{ names, myTurn, about, local, isBusy, act, redraw },
      play: (...moves) => act("moves", { version, moves }),
      recall: (name) => recall(`${holder} ${match} ${name}`),
      remember: (name, value) => remember(`${holder} ${match} ${name}`, value),
    };
    document.title = `${myTurn ? "● " : ""}${me} · ${TITLES[game]}`;
    report(table, stalled && t("The bots' moves cannot be saved just now. Trying again…"));
    const logo = h("img", { src: "icon.svg", alt: "" });
    show(
      h(
        "header",
        { "data-version": version },
        h("a.brand", { href: "#", title: t("Your tables") }, logo, TITLES[game]),
        !snapshot.may_join && h("bdi.tag", me),
      ),
      awayBanner(shown),
      snapshot.may_join ? joinForm(shown) : BOARDS[game](shown),
    );
  }

  redraw();
  const stop = listen(holder, {
    onSnapshot: (news) => update((heard = merged(heard, news))),
    onUnknownLink(reason) {
      const home = h("a.button", { href: "#" }, t("New table"));
      show(h("main.narrow", h("section.panel", h("p", t(reason)), home)));
    },
  });
  return () => {
    stop();
    report(table);
    clearTimeout(local.timer);
  };
}
