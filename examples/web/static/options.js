// The lobby's house rules. Their defaults and limits come from the library.
import { h } from "./dom.js";
import { t } from "./words.js";

const LABELS = {
  planetaire: {
    teams: t("Teams (four seats: 1 and 3 against 2 and 4)"),
    steal_wilds: t("Wilds may be taken from other tables"),
    draw_from_discard: t("The top discard may be drawn"),
    moon_debt: t("A moon that cannot be forfeited is owed"),
    planets_to_win: t("Planets needed to win"),
    going_out_bonus: t("Bonus for going out"),
    asteroids: t("Asteroids on a table"),
    comets: t("Comets on a table"),
    hand_size: t("Hand size"),
    planet_multiplier: t("Planet multiplier"),
    max_rounds: t("Most rounds"),
    max_turns: t("Most turns in a round"),
  },
  rakieta: {
    language: t("Language of the cards"),
    rounds: t("Rounds"),
    match_points: t("Points for a match"),
    rocket_points: t("Points for a ROCKET hit"),
    shared_rockets: t("Equal ROCKETs are hits too"),
  },
};
const SHORT = {
  planetaire: ["planets_to_win", 4, t("A short game: four planets win")],
  rakieta: ["rounds", 3, t("A short game: three rounds")],
};
const IN_PLAIN_SIGHT = ["language", "rounds"];
const LANGUAGES = { en: "English", pl: "Polski" };

/** A number stays as it was typed, so that a cleared field is not taken for 0. */
function faultIn({ limits }, name, typed) {
  const [low, high] = limits[name] ?? [];
  const isWhole = /^\s*-?\d+\s*$/.test(typed) && low <= Number(typed) && Number(typed) <= high;
  return (
    name in limits && !isWhole && t("Give a whole number from {low} to {high}.", { low, high })
  );
}

/** The rules to send. It throws if a field is wrong. */
export function chosenRules(game, about, changes) {
  const read = ([name, value]) => {
    const fault = faultIn(about, name, value);
    if (fault) throw new Error(`${LABELS[game][name]}: ${fault}`);
    return [name, name in about.limits ? Number(value) : value];
  };
  return Object.fromEntries(Object.entries(changes).map(read));
}

/** The options of a table that are not the usual ones, in words. */
export function changedOptions(game, about, rules) {
  const worded = ([name, label]) =>
    rules[name] === true ? label : `${label}: ${rules[name] === false ? t("no") : rules[name]}`;
  return Object.entries(LABELS[game])
    .filter(([name]) => !IN_PLAIN_SIGHT.includes(name) && rules[name] !== about.rules[name])
    .map(worded);
}

/** `changes` holds what the person has set, and is changed in place. */
export function optionFields(game, about, changes, redraw) {
  const rules = { ...about.rules, ...changes };
  const set = (name, read) => (event) => {
    changes[name] = read(event.target);
    redraw();
  };
  const tick = (checked, onchange) => h("input", { type: "checkbox", checked, onchange });

  function field([name, label]) {
    const [value, fault] = [rules[name], faultIn(about, name, rules[name])];
    const typed = { value, oninput: set(name, (input) => input.value) };
    const language = ([code, text]) => h("option", { value: code }, text);
    const control =
      name === "language"
        ? h("select", typed, Object.entries(LANGUAGES).map(language))
        : name in about.limits
          ? h("input", {
              ...typed,
              inputmode: about.limits[name][0] < 0 ? "text" : "numeric", // Keypads lack a minus.
              "aria-invalid": Boolean(fault),
            })
          : tick(
              value,
              set(name, (box) => box.checked),
            );
    return h(
      "div",
      { key: name },
      h("label.option", label, control),
      fault && h("p.refusal", fault),
    );
  }

  const [name, short, label] = SHORT[game];
  const shorten = set(name, (box) => (box.checked ? short : about.rules[name]));
  return [
    h("label.option.panel", label, tick(Number(rules[name]) === short, shorten)),
    h("details.panel", h("summary", t("House rules")), Object.entries(LABELS[game]).map(field)),
  ];
}
