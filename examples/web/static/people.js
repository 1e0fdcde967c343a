// People come and go: joining by the invitation, going on without someone, and coming back.
import { request, token } from "./api.js";
import { HAS_SERVER } from "./connection.js";
import { h, notify } from "./dom.js";
import { keepTable, keptTables, link, reach } from "./links.js";
import { recall, remember } from "./memory.js";
import { button, fold } from "./widgets.js";
import { listed, t } from "./words.js";

export function joinForm({ game, names, local, redraw }) {
  const invite = token();
  const own = keptTables().find((table) => table.invite === invite && table.seats[0]);

  async function join(submit) {
    submit.preventDefault();
    const name = local.name?.trim();
    if (!name) return notify(t("Type your name first."));
    // With the same key, a repeated request gets the same seat.
    const memory = `${invite} key ${name}`;
    const key = recall(memory) ?? crypto.getRandomValues(new Uint32Array(8)).join("-");
    remember(memory, key);
    try {
      const seat = (await request("join", { name, key })).token;
      if (!keptTables().some((table) => table.seats.includes(seat))) {
        keepTable({ game, names: [name], seats: [seat], invite });
      }
      location.replace(`#${seat}`);
    } catch (error) {
      notify(error.message);
    }
  }

  function type(input) {
    local.name = input.target.value;
    redraw();
  }

  return h(
    "main.narrow",
    { key: "join" },
    own && h("a.button.big", { href: `#${own.seats[0]}` }, `${t("Play")}: ${own.names[0]}`),
    h(
      "form.panel.stack",
      { onsubmit: join },
      h("h1", t("Join the game")),
      h("p.hint", t("At the table: {names}.", { names: listed(names.filter(Boolean)) })),
      h("label.stack", t("Your name"), h("input", { maxlength: 20, oninput: type })),
      h("button.button.big", t("Join")),
    ),
  );
}

export function invitation() {
  const invite = keptTables().find((table) => table.seats.includes(token()))?.invite;
  return invite && [link(t("Invitation"), invite), h("p.hint", reach())];
}

export function awayBanner({ game, seat, away, view, act }) {
  if (!away.includes(seat) || view.outcome) return null;
  const text =
    game === "rakieta" ? t("The others are going on without you.") : t("A bot is playing for you.");
  const back = button(t("I am back"), () => act("back"));
  return h("section.panel.row.active", { role: "status" }, h("p", text), back);
}

/** Anyone with a seat may go on without anyone, since the host can be the one who has gone. */
export function peoplePanel({ game, seat, players, away, view, act }) {
  if (!HAS_SERVER || seat === null || view.outcome) return null;

  function goOnWithout({ name, bot }, other) {
    const label =
      game === "rakieta"
        ? t("Go on without: {name}", { name })
        : t("Let a bot play for: {name}", { name });
    const ask = () => confirm(`${label}?`) && act("away", { seat: other });
    return name && !bot && !away.includes(other) && button(label, ask, { class: "quiet" });
  }

  return fold(
    t("Someone has come or gone"),
    !players.some((player) => !player.name) && invitation(),
    h("p.hint", t("Whoever has gone keeps their points, and can come back by their link.")),
    h("div.row.wrap", players.map(goOnWithout)),
  );
}
