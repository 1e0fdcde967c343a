// The first page: sets up a table.
import { reference, request, token } from "./api.js";
import { HAS_SERVER } from "./connection.js";
import { h, notify, show } from "./dom.js";
import { forget, forgetTable, keepTable, keptTables } from "./memory.js";
import { chosenRules, optionFields } from "./options.js";
import { TITLES, button, enterMovesOn, link, reach } from "./widgets.js";
import { listed, locale, t } from "./words.js";

const BLURBS = {
  planetaire: t(
    "Astronomy rummy. Lay planets with their moons and tour all nine. One seat is solitaire.",
  ),
  rakieta: t(
    "A party game. Write what you think the others will write, and save one guess for the ROCKET.",
  ),
};
const BOT_NAMES = ["Halley", "Kepler", "Leavitt", "Sagan", "Rubin", "Hubble", "Cannon", "Tycho"];
const MOST_NAMED = 4;

const seatOf = (bot) => ({ name: "", bot, expert: false });
const host = seatOf(false);
const seating = {
  planetaire: [host, seatOf(true), seatOf(true)],
  rakieta: HAS_SERVER ? [host] : [host, seatOf(true), seatOf(true)],
};
const changes = { planetaire: {}, rakieta: { language: locale } };
let game = "planetaire";
let variant = "";
let games = null;
let isCreating = false;

export function lobby() {
  document.title = t("Game night");
  addEventListener("storage", redraw); // Another tab may join a table.
  redraw();
  reference("games").then(
    changing((found) => (games = found)),
    (error) => notify(error.message),
  );
}

const isParty = () => HAS_SERVER && game === "rakieta";

const usualName = ({ bot }, seat) =>
  bot ? (BOT_NAMES[seat - 1] ?? `Bot ${seat + 1}`) : t("Player {number}", { number: seat + 1 });

/** Makes a handler that redraws the page after `change`. */
const changing = (change) => (event) => {
  change(event?.target ?? event);
  redraw();
};

async function create() {
  const players = seating[game].map(({ name, bot, expert }, seat) => ({
    name: name.trim() || usualName({ bot }, seat),
    bot,
    expert: expert && games[game].expert,
  }));
  const asked = { game, players, ...(game === "rakieta" ? { invite: isParty() } : { variant }) };
  try {
    const rules = chosenRules(game, games[game], changes[game]);
    isCreating = true;
    redraw();
    const tokens = await request("tables", { ...asked, rules });
    keepTable({ game: asked.game, names: players.map((player) => player.name), ...tokens });
    const people = tokens.seats.filter(Boolean);
    if (people.length === 1) location.hash = people[0];
    redraw();
    document.getElementById("tables")?.scrollIntoView();
  } catch (error) {
    notify(error.message);
  }
  isCreating = false;
  redraw();
}

function gameChoice(name) {
  const counts = games[name].player_counts;
  const onchange = changing(() => (game = name));
  return h(
    "label.game",
    { class: name },
    h("input", { type: "radio", name: "game", checked: name === game, onchange }),
    h("strong", TITLES[name]),
    h("span", BLURBS[name]),
    h("span.hint", t("{low} to {high} players", { low: counts[0], high: counts.at(-1) })),
  );
}

function seatRow(player, seat, players) {
  const number = seat + 1;
  const fewest = isParty() ? 1 : games[game].player_counts[0];
  const rename = (input) => (player.name = input.value);
  const setKind = ({ value }) =>
    Object.assign(player, { bot: value !== "person", expert: value === "expert" });
  const hasExpert = games[game].expert;
  return h(
    "li.row",
    h("input", {
      "aria-label": t("Name in seat {number}", { number }),
      placeholder: usualName(player, seat),
      maxlength: 20,
      value: player.name,
      oninput: changing(rename),
    }),
    HAS_SERVER
      ? h(
          "select",
          {
            "aria-label": t("Who plays seat {number}", { number }),
            value: player.expert && hasExpert ? "expert" : player.bot ? "bot" : "person",
            onchange: changing(setKind),
          },
          h("option", { value: "person" }, t("Person")),
          h("option", { value: "bot" }, t("Bot")),
          hasExpert && h("option", { value: "expert" }, t("Expert bot")),
        )
      : h("span.hint", player.bot ? t("Bot") : t("You")),
    (HAS_SERVER || player.bot) &&
      button(
        "×",
        changing(() => players.splice(seat, 1)),
        {
          class: "quiet",
          "aria-label": t("Remove seat {number}", { number }),
          whyNot: players.length <= fewest && t("This game cannot have fewer seats."),
        },
      ),
  );
}

function variantChoice() {
  const { variants = {} } = games[game];
  const names = Object.keys(variants);
  const select = h(
    "select",
    { value: variant, onchange: changing(({ value }) => (variant = value)) },
    h("option", { value: "" }, t("None")),
    names.map((name) => h("option", { value: name }, name)),
  );
  return (
    names.length > 0 &&
    h("section.panel", h("label.option", t("Variant"), select), h("p.hint", variants[variant]))
  );
}

function form() {
  const players = seating[game];
  const isFull = players.length >= games[game].player_counts.at(-1);
  const add = (label, bot) =>
    button(label, null, {
      class: "quiet",
      "aria-disabled": isFull,
      onclick: changing(() =>
        isFull ? notify(t("This game has no more seats.")) : players.push(seatOf(bot)),
      ),
    });
  return h(
    "form.stack",
    { onsubmit: (submit) => submit.preventDefault(), onkeydown: enterMovesOn, link, reach },
    h("div.games", Object.keys(games).map(gameChoice)),
    h(
      "section.panel",
      h("h2", t("Who is playing?")),
      isParty() && h("p.hint", t("You will get one link, by which the others join at any time.")),
      h("ol.stack", players.map(seatRow)),
      h("div.row.wrap", HAS_SERVER && add(t("Add a person"), false), add(t("Add a bot"), true)),
    ),
    variantChoice(),
    optionFields(game, games[game], changes[game], redraw),
    button(t("Create table"), create, {
      class: "big",
      whyNot: isCreating && t("Waiting for an answer…"),
    }),
  );
}

async function remove(table) {
  const question = table.owner ? t("Remove this table for everyone?") : t("Forget these links?");
  if (!confirm(question)) return;
  try {
    if (table.owner) await request("remove", {}, table.owner);
  } catch (error) {
    if (error.code !== "unknown_link") return notify(error.message);
  }
  table.seats.filter(Boolean).forEach(forget);
  forgetTable(table);
  redraw();
}

function titleOf({ game, names }) {
  const all = names.filter(Boolean);
  const who = all.length > MOST_NAMED ? `${all.slice(0, MOST_NAMED).join(", ")}…` : listed(all);
  return `${TITLES[game]}: ${who}`;
}

/** A way back to the latest table, where this browser has just one seat at it. */
function wayBack([latest]) {
  const seats = latest?.seats.filter(Boolean) ?? [];
  const label = latest && t("Back to {table}", { table: titleOf(latest) });
  return seats.length === 1 && h("a.button.big", { href: `#${seats[0]}` }, label);
}

function tableList(tables) {
  const entry = (table, age) =>
    h(
      "details.panel",
      { key: table.spectator ?? table.seats.find(Boolean), open: age ? null : "" },
      h("summary", titleOf(table)),
      table.invite && link(t("Invitation"), table.invite),
      table.seats.map((token, seat) => token && link(table.names[seat], token, t("Play"))),
      HAS_SERVER && table.spectator && link(t("Spectators"), table.spectator, t("Watch")),
      button(t("Remove"), () => remove(table), { class: "quiet" }),
    );
  return (
    tables.length > 0 &&
    h(
      "section.stack",
      { id: "tables" },
      h("h2", t("Your tables")),
      HAS_SERVER && [h("p.hint", t("Whoever has a player's link plays that seat.")), reach()],
      tables.map(entry),
    )
  );
}

function redraw() {
  if (token()) return;
  show(
    h(
      "main.narrow",
      { key: "lobby" },
      h("h1.brand", h("img", { src: "icon.svg", alt: "" }), t("Game night")),
      wayBack(keptTables()),
      games ? form() : h("p.panel.waiting", t("Loading…")),
      tableList(keptTables()),
      h("p.hint", t("An unofficial example of the boardrules library.")),
    ),
  );
}
