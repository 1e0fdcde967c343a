// The page's own words, in the browser's language. All that concerns the rules comes from the library.
import { POLISH } from "./polish.js";

const asked = navigator.languages.map((tag) => tag.slice(0, 2).toLowerCase());
export const locale = asked.find((language) => ["en", "pl"].includes(language)) ?? "en";

/** The English `text` in the page's language, with its {blanks} filled in. */
export const t = (text, values = {}) =>
  ((locale === "pl" && POLISH[text]) || text).replace(/{(\w+)}/g, (all, key) => values[key] ?? all);

export const listed = (items) =>
  new Intl.ListFormat(locale === "en" ? "en-GB" : locale).format(items);

export const signed = (points) => (points > 0 ? `+${points}` : String(points).replace("-", "−"));
