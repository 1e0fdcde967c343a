// People come and go: the invitation, claims to a seat, going on without someone, and coming back.
import { request, token } from "./api.js";
import { HAS_SERVER } from "./connection.js";
import { h, notify } from "./dom.js";
import { forget, keptTable, recall, remember } from "./memory.js";
import { banner, button, fold, link, reach } from "./widgets.js";
import { listed, t } from "./words.js";

const MOST_AWAITED = 6;

export function joinForm({ names, unopened, local, redraw }) {
  const invite = token();
  const seats = keptTable(invite)?.seats ?? [];

  async function join(name, claim = false) {
    if (!name) return notify(t("Type your name first."));
    // With the same key, a repeated request gets the same link.
    const memory = `${invite} joining ${name}`;
    const key = recall(memory) ?? crypto.getRandomValues(new Uint32Array(8)).join("-");
    remember(memory, key);
    try {
      const seat = (await request("join", { name, key, claim })).token;
      remember(`${seat} invite`, invite);
      forget(`${invite} joining`);
      location.replace(`#${seat}`);
    } catch (error) {
      if (error.code !== "seat_opened") return notify(error.message);
      local.taken = error.message;
      redraw();
    }
  }

  function type(input) {
    Object.assign(local, { name: input.target.value.trim(), taken: null });
    redraw();
  }

  function onsubmit(submit) {
    submit.preventDefault();
    join(local.name);
  }

  const play = (own, seat) =>
    own &&
    !unopened.includes(seat) &&
    h("a.button.big", { href: `#${own}` }, `${t("Play")}: ${names[seat]}`);
  const expected = (seat) =>
    button(t("I am {name}", { name: names[seat] }), () => join(names[seat]), { class: "quiet" });
  const ask = button(t("It is my seat: ask the host"), () => join(local.name, true), {
    class: "quiet",
  });
  return h(
    "main.narrow",
    { key: "join" },
    h("div.stack", seats.map(play)),
    h(
      "form.panel.stack",
      { onsubmit },
      h("h1", t("Join the game")),
      h("p.hint", t("At the table: {names}.", { names: listed(names.filter(Boolean)) })),
      h("div.row.wrap", unopened.map(expected)),
      h("label.stack", t("Your name"), h("input", { maxlength: 20, oninput: type })),
      h("button.button.big", t("Join")),
      local.taken && h("div.stack", h("p.refusal", { role: "status" }, local.taken), ask),
    ),
  );
}

/** The page of a device that has asked for a seat. */
export const claimPage = ({ claim }) =>
  h(
    "main.narrow",
    { key: "claim" },
    h(
      "section.panel.ending",
      h(
        "p",
        t("The host is being asked, on the device that made this table. Tell them this code:"),
      ),
      h("h1", claim),
    ),
  );

/** The host answers each claim, and whoever has the seat hears of it. */
export function claimBanners({ claims, names, seat: own }) {
  const owner = keptTable(token())?.owner;
  const answer = (code, agree) => () =>
    request("admit", { code, agree }, owner).catch((error) => notify(error.message));
  return claims.map(({ seat, code }) =>
    owner
      ? banner(
          t("A device with the code {code} asks for this seat: {name}", {
            code,
            name: names[seat],
          }),
          button(t("Agree"), answer(code, true), { key: code }),
          button(t("Refuse"), answer(code, false), { key: code, class: "quiet" }),
        )
      : seat === own &&
        banner(t("Another device asks for your seat. If it is not yours, tell the host.")),
  );
}

export function awayBanner({ game, seat, away, paused, view, act }) {
  if (view.resigned.includes(seat) && !view.outcome && !paused)
    return banner(t("You have resigned, and are watching the rest of this game."));
  const text = paused
    ? t("The game waits until someone is back.")
    : game === "rakieta"
      ? t("The others are going on without you.")
      : t("A bot is playing for you.");
  if (!away.includes(seat)) return paused && !view.outcome && banner(text);
  const back = button(t("I am back"), () => act("back"));
  return banner(view.outcome ? t("You are marked as away.") : text, back);
}

export function invitation() {
  const invite = keptTable(token())?.invite;
  return invite && h("section.panel", link(t("Invitation"), invite), reach());
}

/** Anyone with a seat may go on without anyone, since the host can be the one who has gone. */
function goOnWithout({ game, players, away, view, act, seat: own }, seat) {
  const { name, bot } = players[seat];
  const label =
    seat === own
      ? t("Step away")
      : game === "rakieta"
        ? t("Go on without: {name}", { name })
        : t("Let a bot play for: {name}", { name });
  const ask = () => confirm(`${label}?`) && act("away", { seat });
  const isHere = name && !bot && !away.includes(seat) && !view.resigned.includes(seat);
  return isHere && button(label, ask, { class: "quiet", key: seat });
}

/** For a player who is kept waiting, a way to go on without each person who is awaited. */
export function skipButtons(table) {
  const { seat, awaited, away, myTurn } = table;
  const mayAsk = seat !== null && !myTurn && !away.includes(seat) && awaited.length <= MOST_AWAITED;
  return mayAsk && awaited.map((other) => goOnWithout(table, other));
}

export function peoplePanel(table) {
  const { seat, names, view, play } = table;
  if (seat === null || view.outcome || names.includes("")) return null;
  const question = view.rules.teams
    ? t("Give up this game for good, for your partner too?")
    : t("Give up this game for good?");
  const resign = button(t("Resign"), () => confirm(question) && play("resign"), { class: "warm" });
  const goOn = (_, other) => goOnWithout(table, other);
  return fold(
    HAS_SERVER ? t("Leaving and resigning") : t("Resigning"),
    HAS_SERVER && [
      h("p.hint", t("Whoever has gone keeps their points, and can come back by their link.")),
      h("div.row.wrap", names.map(goOn)),
    ],
    !view.resigned.includes(seat) && resign,
  );
}
