// The page at a table's link: holds the latest snapshot, sends requests, and has the game draw itself.
import { reference, request, token } from "./api.js";
import { listen } from "./connection.js";
import { h, notify, report, show } from "./dom.js";
import { forget, forgetSeat, keepSeat, recall, remember } from "./memory.js";
import { awayBanner, claimBanners, claimPage, joinForm } from "./people.js";
import { board as planetaire } from "./planetaire/board.js";
import { board as rakieta } from "./rakieta/board.js";
import { sendDraft } from "./rakieta/sheet.js";
import { houseRulesBanner } from "./rules.js";
import { TITLES, banner, button } from "./widgets.js";
import { t } from "./words.js";

const BOARDS = { planetaire, rakieta };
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

/** What a newcomer needs to hear, if anything. */
function welcome({ game, view, players, seat }) {
  if (game !== "rakieta" || seat === null || (!view.round && view.phase === "choose")) return null;
  const round = { name: players[seat].name, number: view.round + 1, rounds: view.rules.rounds };
  return view.outcome
    ? t("Welcome, {name}! This game is over, and you are in the next.", round)
    : view.phase === "confront"
      ? t("Welcome, {name}! Round {number} of {rounds} is being scored. You write after it.", round)
      : t("Welcome, {name}! You join in round {number} of {rounds}.", round);
}

/** Shows the table of the link's token, and returns a way to leave it. */
export function table() {
  const holder = token();
  const local = {}; // What the boards keep between one drawing and the next.
  let snapshot, heard, about, asking, refusal;
  let past = null; // A finished game, while it is shown in place of the latest.
  let isBusy = false;

  function update(latest) {
    if (snapshot && isOlder(latest, snapshot)) return;
    const previous = snapshot;
    snapshot = latest;
    if (latest.seat !== null && latest.players !== previous?.players) keepSeat(holder, latest);
    if (!latest.claim && !latest.may_join) keepPlace(previous);
    asking ??= learn().catch(onRefused);
    redraw();
  }

  /** Fetches what stays the same at this table: its rules, the usual options, and the cards. */
  async function learn() {
    const cards = snapshot.game === "planetaire" && reference("cards");
    const parts = await Promise.all([
      request("rules", undefined, holder),
      reference("games"),
      cards,
    ]);
    about = Object.assign({}, ...parts);
    redraw();
  }

  /** A first visit skips the rounds so far. After that, no result is left behind unread. */
  function keepPlace(previous) {
    const { match, view, earlier } = snapshot;
    const place = recall(`${holder} match`);
    if (place === null) {
      remember(`${holder} ${match} rounds read`, view.scoresheet.length);
      remember(`${holder} note`, welcome(snapshot));
    }
    if (!earlier.includes(place)) remember(`${holder} match`, match);
    else if (previous?.match === place && previous.view.outcome) past = previous;
    else if (!past) showMatch(place);
  }

  /** Shows a finished game, or with null the latest. */
  async function showMatch(match) {
    clearTimeout(local.timer);
    local.timer = local.reopened = undefined;
    if (match === null) remember(`${holder} match`, snapshot.match);
    past = match === null ? null : { match };
    redraw();
    const asked = past;
    try {
      const found = asked && (await request("earlier", { match }, holder));
      if (past === asked) past = found;
    } catch (error) {
      notify(error.message);
      return showMatch(null);
    }
    redraw();
    scrollTo(0, 0);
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

  /** What a board is given: a snapshot, what follows from it, and the ways to act. */
  function boardOf(shown) {
    const { view, seat, players, away, umpire, version, match } = shown;
    const awaited = umpire === null ? view.to_move : [umpire];
    return {
      ...shown,
      ...{ awaited, about, local, isBusy, act, redraw, showMatch },
      names: players.map((player) => player.name),
      myTurn: awaited.includes(seat) && !away.includes(seat),
      isPast: match !== snapshot.match,
      isUnread: match !== snapshot.match && match === recall(`${holder} match`),
      play(...moves) {
        forget(`${holder} note`);
        return act("moves", { version, moves });
      },
      recall: (name) => recall(`${holder} ${match} ${name}`),
      remember: (name, value) => remember(`${holder} ${match} ${name}`, value),
    };
  }

  function note() {
    const text = recall(`${holder} note`);
    const dismiss = () => (forget(`${holder} note`), redraw());
    return text && banner(text, button(t("OK"), dismiss, { class: "quiet" }));
  }

  function redraw() {
    if (token() !== holder) return;
    if (refusal) {
      const home = h("a.button", { href: "#" }, t("New table"));
      return show(h("main.narrow", h("section.panel", h("p", refusal), home)));
    }
    if (!about || (past && !past.view))
      return show(h("main.narrow", h("p.panel.waiting", t("Loading…"))));
    const latest = boardOf(snapshot);
    const { game, names, seat, version, myTurn, stalled, may_join, claim } = latest;
    const me = names[seat] ?? t("Watching");
    const page = may_join ? joinForm : claim ? claimPage : BOARDS[game];
    document.title = `${myTurn ? "● " : ""}${me} · ${TITLES[game]}`;
    report(table, stalled && t("The bots' moves cannot be saved just now. Trying again…"));
    const logo = h("img", { src: "icon.svg", alt: "" });
    show(
      h(
        "header",
        { "data-version": version },
        h("a.brand", { href: "#", title: t("Your tables") }, logo, TITLES[game]),
        !may_join && !claim && h("bdi.tag", me),
      ),
      h("div.banners.sticky", awayBanner(latest), claimBanners(latest)),
      h("div.banners", note(), seat !== null && !latest.view.outcome && houseRulesBanner(latest)),
      page(past ? boardOf(past) : latest),
    );
  }

  function onSnapshot(news) {
    // A whole snapshot means that the page has just got back in touch.
    if (!news.partial) sendDraft(holder, redraw);
    update((heard = merged(heard, news)));
  }

  /** The link has been turned away, and a request finds out why. */
  async function onRefused() {
    try {
      await request("table", undefined, holder);
    } catch (error) {
      if (["seat_moved", "claim_refused"].includes(error.code)) forgetSeat(holder);
      refusal = error.message;
    }
    refusal ??= t("The server is not answering.");
    redraw();
  }

  // A phone may never run this page again once it is out of sight.
  const onHidden = () => document.hidden && sendDraft(holder, redraw);
  document.addEventListener("visibilitychange", onHidden);
  redraw();
  const stop = listen(holder, { onSnapshot, onRefused });
  return () => {
    stop();
    report(table);
    clearTimeout(local.timer);
    document.removeEventListener("visibilitychange", onHidden);
  };
}
