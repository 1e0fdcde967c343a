// What this browser keeps when a tab is closed: links, unsent answers, and what has been read.
// The server keeps only the hashes of links.

export const recall = (name) => JSON.parse(localStorage.getItem(name));

export const remember = (name, value) => localStorage.setItem(name, JSON.stringify(value));

export function forget(prefix) {
  for (const name of Object.keys(localStorage)) {
    if (name.startsWith(prefix)) localStorage.removeItem(name);
  }
}

/** The tables made or joined here, newest first. `seats` has a token or null for each seat. */
export const keptTables = () => recall("tables") ?? [];

const hasLink = (token) => (table) =>
  [...table.seats, table.spectator, table.invite].includes(token);

export const keptTable = (token) => keptTables().find(hasLink(token));

export const keepTable = (table) => remember("tables", [table, ...keptTables()]);

export function forgetTable(table) {
  const others = keptTables().filter((kept) => JSON.stringify(kept) !== JSON.stringify(table));
  remember("tables", others);
}

/** Lists a table under the link of a seat, however this browser came by that. */
export function keepSeat(token, { game, seat, players }) {
  const invite = recall(`${token} invite`) ?? undefined;
  const table = keptTable(token) ?? (invite && keptTable(invite)) ?? { game, seats: [], invite };
  const seats = table.seats.map((each) => (each === token ? null : each));
  seats[seat] = token;
  forgetTable(table);
  keepTable({ ...table, seats, names: players.map((player) => player.name) });
}

/** For a link that no longer works. What was typed under it goes too. */
export function forgetSeat(token) {
  forget(token);
  const without = (table) => ({
    ...table,
    seats: table.seats.map((t) => (t === token ? null : t)),
  });
  const isUseful = (table) => table.owner || table.seats.some(Boolean);
  remember("tables", keptTables().map(without).filter(isUseful));
}
