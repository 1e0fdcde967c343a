// The first page: sets up a table.

import { request } from "./api.js";
import { draw, h, notify } from "./dom.js";
import { keepTable, tableList } from "./links.js";
import { TITLES, button } from "./widgets.js";

const BLURBS = {
  planetaire:
    "Astronomy rummy. Lay planets with their moons and tour all nine. One seat is solitaire.",
  rakieta:
    "A party game. Write what you think the others will write, and save one guess for the rocket.",
};
const OPTIONS = {
  planetaire: {
    teams: "Teams (four seats: 1 and 3 against 2 and 4)",
    draw_from_discard: "The top discard may be drawn",
    moon_debt: "A moon that cannot be forfeited is owed",
    hand_size: "Hand size",
    planet_multiplier: "Planet multiplier",
    max_rounds: "Most rounds",
    max_turns: "Most turns in a round",
  },
  rakieta: { language: "Language of the cards", rounds: "Rounds" },
};
const LANGUAGES = { en: "English", pl: "Polski" };
const BOT_NAMES = ["Halley", "Kepler", "Leavitt", "Sagan", "Rubin", "Hubble", "Cannon", "Tycho"];

const games = await request("games");
const players = [
  { name: "", bot: false },
  { name: "", bot: true },
  { name: "", bot: true },
];
let game = "planetaire";

const usualName = ({ bot }, seat) =>
  (bot && BOT_NAMES[seat - 1]) || `${bot ? "Bot" : "Player"} ${seat + 1}`;

/** Makes an event handler that redraws the page after `change`. */
const changing = (change) => (event) => {
  change(event?.target);
  redraw();
};

async function create(submit) {
  submit.preventDefault();
  const named = players.map((p, seat) => ({ ...p, name: p.name.trim() || usualName(p, seat) }));
  const rules = Object.fromEntries(
    Object.keys(OPTIONS[game]).map((n) => [n, games[game].rules[n]]),
  );
  const createButton = submit.target.querySelector("[type=submit]");
  createButton.disabled = true;
  try {
    const tokens = await request("tables", { game, players: named, rules });
    keepTable({ game, names: named.map((player) => player.name), ...tokens });
    redraw();
    document.getElementById("tables").scrollIntoView();
  } catch (error) {
    notify(error.message);
  }
  createButton.disabled = false;
}

function gameChoice(name) {
  const counts = games[name].player_counts;
  return h(
    "label.game",
    { class: name },
    h("input", {
      type: "radio",
      name: "game",
      checked: name === game,
      onchange: changing(() => (game = name)),
    }),
    h("strong", TITLES[name]),
    h("span", BLURBS[name]),
    h("span.hint", `${counts[0]} to ${counts.at(-1)} players`),
  );
}

function seatRow(player, seat) {
  const label = `Seat ${seat + 1}`;
  const setBot = changing((select) => (player.bot = select.value === "Bot"));
  return h(
    "li.row",
    h("input", {
      "aria-label": `${label} name`,
      placeholder: usualName(player, seat),
      maxlength: 20,
      value: player.name,
      oninput: changing((input) => (player.name = input.value)),
    }),
    h(
      "select",
      { "aria-label": `${label} is`, value: player.bot ? "Bot" : "Person", onchange: setBot },
      h("option", "Person"),
      h("option", "Bot"),
    ),
    button("×", null, {
      class: "quiet",
      "aria-label": `Remove seat ${seat + 1}`,
      disabled: players.length <= games[game].player_counts[0],
      onclick: changing(() => players.splice(seat, 1)),
    }),
  );
}

function option([name, label]) {
  const { rules } = games[game];
  const value = rules[name];
  const set = (read) => changing((input) => (rules[name] = read(input)));
  const controls = {
    boolean: h("input", { type: "checkbox", checked: value, onchange: set((box) => box.checked) }),
    number: h("input", {
      type: "number",
      required: "",
      value,
      onchange: set((box) => Number(box.value)),
    }),
    string: h(
      "select",
      { value, onchange: set((select) => select.value) },
      Object.entries(LANGUAGES).map(([code, language]) => h("option", { value: code }, language)),
    ),
  };
  return h("label.option", { key: name }, label, controls[typeof value]);
}

function redraw() {
  const add = (label, bot) =>
    button(label, null, {
      class: "quiet",
      disabled: players.length >= games[game].player_counts.at(-1),
      onclick: changing(() => players.push({ name: "", bot })),
    });
  draw(document.getElementById("page"), [
    h(
      "main.narrow",
      h("h1.brand", h("img", { src: "icon.svg", alt: "" }), "Game night"),
      h(
        "form.stack",
        { onsubmit: create },
        h("div.games", Object.keys(games).map(gameChoice)),
        h(
          "section.panel",
          h("h2", "Who is playing?"),
          h("ol.stack", players.map(seatRow)),
          h("div.row", add("Add a person", false), add("Add a bot", true)),
        ),
        h(
          "details.panel",
          { open: game === "rakieta" ? "" : null },
          h("summary", "Options"),
          Object.entries(OPTIONS[game]).map(option),
        ),
        h("button.button.big", { type: "submit" }, "Create table"),
      ),
      tableList(),
      h("p.hint", "An unofficial example of the boardrules library."),
    ),
  ]);
}

redraw();
