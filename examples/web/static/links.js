// The links to tables made or joined in this browser. The server keeps only their hashes.
import { request } from "./api.js";
import { HAS_SERVER } from "./connection.js";
import { h, notify } from "./dom.js";
import { forget, recall, remember } from "./memory.js";
import { TITLES, button } from "./widgets.js";
import { listed, t } from "./words.js";

const LOOPBACK = ["127.0.0.1", "localhost", "[::1]", "0.0.0.0"];

export const keptTables = () => recall("tables") ?? [];

export const keepTable = (table) => remember("tables", [table, ...keptTables()]);

async function remove(table, redraw) {
  const question = table.owner ? t("Remove this table for everyone?") : t("Forget these links?");
  if (!confirm(question)) return;
  try {
    if (table.owner) await request("remove", {}, table.owner);
  } catch (error) {
    if (error.code !== "unknown_link") return notify(error.message);
  }
  table.seats.filter(Boolean).forEach(forget);
  remember(
    "tables",
    keptTables().filter((kept) => JSON.stringify(kept) !== JSON.stringify(table)),
  );
  redraw();
}

export function tableList(redraw) {
  const entry = (table, age) =>
    h(
      "details.panel",
      { key: table.spectator ?? table.invite, open: age ? null : "" },
      h("summary", `${TITLES[table.game]}: ${listed(table.names)}`),
      table.invite && link(t("Invitation"), table.invite),
      table.seats.map((token, seat) => token && link(table.names[seat], token, t("Play"))),
      HAS_SERVER && table.spectator && link(t("Spectators"), table.spectator, t("Watch")),
      button(t("Remove"), () => remove(table, redraw), { class: "quiet" }),
    );
  return (
    keptTables().length > 0 &&
    h(
      "section.stack",
      { id: "tables" },
      h("h2", t("Your tables")),
      HAS_SERVER && h("p.hint", t("Whoever has a player's link plays that seat."), " ", reach()),
      keptTables().map(entry),
    )
  );
}

export const reach = () =>
  LOOPBACK.includes(location.hostname) &&
  t(
    "These links open on this computer only. For phones, start the server with --host 0.0.0.0 and open this page at the computer's network address.",
  );

export function link(name, token, verb) {
  const copy = () => {
    document.getElementById(token).select();
    // navigator.clipboard exists only on HTTPS and loopback, and a party is on neither.
    notify(document.execCommand("copy") ? t("The link is copied.") : t("Copy the selected link."));
  };
  const value = new URL(`#${token}`, location.href).href;
  const label = t("Link: {name}", { name });
  return h(
    "div.row.link",
    h("bdi", name),
    HAS_SERVER && h("input", { id: token, readonly: "", value, "aria-label": label }),
    HAS_SERVER && button(t("Copy"), copy, { class: "quiet" }),
    verb && h("a.button", { href: `#${token}`, "aria-label": `${verb}: ${name}` }, verb),
  );
}
