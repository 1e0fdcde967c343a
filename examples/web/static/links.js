// The links to tables made in this browser. The server keeps only their hashes.

import { h, notify } from "./dom.js";
import { TITLES, button, listed } from "./widgets.js";

const LOOPBACK = ["127.0.0.1", "localhost", "[::1]", "0.0.0.0"];

const keptTables = () => JSON.parse(localStorage.getItem("tables")) ?? [];

export function keepTable(table) {
  localStorage.setItem("tables", JSON.stringify([table, ...keptTables()]));
}

export function tableList() {
  const tables = keptTables();
  return (
    tables.length > 0 &&
    h(
      "section.stack",
      { id: "tables" },
      h("h2", "Your tables"),
      h(
        "p.hint",
        "Send each player their own link: whoever has it plays that seat. ",
        LOOPBACK.includes(location.hostname) &&
          "These open on this computer only. For phones, start the server with --host 0.0.0.0 " +
            "and open this page at the computer's network address.",
      ),
      tables.map(({ game, names, seats, spectator }, age) =>
        h(
          "details.panel",
          { key: spectator, open: age ? null : "" },
          h("summary", `${TITLES[game]}: ${listed(names)}`),
          seats.map((token, seat) => token && link(names[seat], token, "Play")),
          link("Spectators", spectator, "Watch"),
        ),
      ),
    )
  );
}

function link(name, token, verb) {
  const href = new URL(`table.html#${token}`, location.href).href;
  const copy = () => {
    document.getElementById(token).select();
    // navigator.clipboard exists only on HTTPS and loopback, and a party is on neither.
    notify(
      document.execCommand("copy") ? `Copied the link for ${name}.` : "Copy the selected link.",
    );
  };
  return h(
    "div.row.link",
    h("bdi", name),
    h("input", { id: token, readonly: "", value: href, "aria-label": `Link for ${name}` }),
    button("Copy", copy, { class: "quiet" }),
    h("a.button", { href, "aria-label": `${verb}: ${name}` }, verb),
  );
}
