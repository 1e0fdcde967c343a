// Chooses the page by the link's #fragment: none is the lobby, and any other is a table's token.
import { token } from "./api.js";
import { lobby } from "./lobby.js";
import { table } from "./table.js";
import { locale } from "./words.js";

let leave;

function route() {
  leave?.();
  leave = token() ? table() : lobby();
}

document.documentElement.lang = locale;
addEventListener("hashchange", route);
route();
