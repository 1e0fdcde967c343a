// The first page: sets up a table.
import { reference, request, token } from "./api.js";
import { HAS_SERVER } from "./connection.js";
import { h, notify, show } from "./dom.js";
import { keepTable, tableList } from "./links.js";
import { chosenRules, optionFields } from "./options.js";
import { TITLES, button, enterMovesOn } from "./widgets.js";
import { locale, t } from "./words.js";

const BLURBS = {
  planetaire: t(
    "Astronomy rummy. Lay planets with their moons and tour all nine. One seat is solitaire.",
  ),
  rakieta: t(
    "A party game. Write what you think the others will write, and save one guess for the ROCKET.",
  ),
};
const BOT_NAMES = ["Halley", "Kepler", "Leavitt", "Sagan", "Rubin", "Hubble", "Cannon", "Tycho"];

const seatOf = (bot) => ({ name: "", bot });
const host = seatOf(false);
const seating = {
  planetaire: [host, seatOf(true), seatOf(true)],
  rakieta: HAS_SERVER ? [host] : [host, seatOf(true), seatOf(true)],
};
const changes = { planetaire: {}, rakieta: { language: locale } };
let game = "planetaire";
let games = null;
let isCreating = false;

export function lobby() {
  document.title = t("Game night");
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
  const players = seating[game].map(({ name, bot }, seat) => ({
    name: name.trim() || usualName({ bot }, seat),
    bot,
  }));
  const asked = { game, players, invite: isParty() };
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

  // A name means a person, unless the seat has been set by hand.
  function rename(input) {
    player.name = input.value;
    if (HAS_SERVER && !player.isSet) player.bot = false;
  }

  const setKind = (select) => Object.assign(player, { bot: select.value === "bot", isSet: true });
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
            value: player.bot ? "bot" : "person",
            onchange: changing(setKind),
          },
          h("option", { value: "person" }, t("Person")),
          h("option", { value: "bot" }, t("Bot")),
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
    { onsubmit: (submit) => submit.preventDefault(), onkeydown: enterMovesOn },
    h("div.games", Object.keys(games).map(gameChoice)),
    h(
      "section.panel",
      h("h2", t("Who is playing?")),
      isParty() && h("p.hint", t("You will get one link, by which the others join at any time.")),
      h("ol.stack", players.map(seatRow)),
      h("div.row.wrap", HAS_SERVER && add(t("Add a person"), false), add(t("Add a bot"), true)),
    ),
    optionFields(game, games[game], changes[game], redraw),
    button(t("Create table"), create, {
      class: "big",
      whyNot: isCreating && t("Waiting for an answer…"),
    }),
  );
}

function redraw() {
  if (token()) return;
  show(
    h(
      "main.narrow",
      { key: "lobby" },
      h("h1.brand", h("img", { src: "icon.svg", alt: "" }), t("Game night")),
      games ? form() : h("p.panel.waiting", t("Loading…")),
      tableList(redraw),
      h("p.hint", t("An unofficial example of the boardrules library.")),
    ),
  );
}
