// Reaches the server. The static build puts no_server/connection.js in this file's place.
import { report } from "./dom.js";
import { locale, t } from "./words.js";

export const HAS_SERVER = true;

const PATIENCE = 8000;
const UNKNOWN_LINK = 4401;

/** GETs a route, or POSTs `body` to it. It throws if there is no proper reply in time. */
export async function send(token, route, body) {
  const reply = await fetch(`api/${route}?locale=${locale}`, {
    method: body ? "POST" : "GET",
    headers: { Authorization: `Bearer ${token}`, "Content-Type": "application/json" },
    body: JSON.stringify(body),
    signal: AbortSignal.timeout(PATIENCE),
  });
  if (reply.status === 413)
    return { status: 413, data: { message: t("That is too long to send.") } };
  return { status: reply.status, data: await reply.json() };
}

/** Hears of each change to a table, reconnecting for as long as it takes. Returns a way to stop. */
export function listen(token, { onSnapshot, onUnknownLink }) {
  let socket, timer;

  function hangUp() {
    clearTimeout(timer);
    if (socket) socket.onopen = socket.onclose = socket.onmessage = null;
    socket?.close();
  }

  function lost() {
    hangUp();
    report(listen, t("Reconnecting… Your game is saved."));
    timer = setTimeout(connect, 1000);
  }

  // A dead socket looks like a quiet one, so after a silence the server is asked to answer.
  function ask() {
    socket.send("?");
    timer = setTimeout(lost, PATIENCE);
  }

  function connect() {
    hangUp();
    const path = `api/live?protocol=2&locale=${locale}`;
    socket = new WebSocket(new URL(path, location.href.replace(/^http/, "ws")));
    timer = setTimeout(lost, PATIENCE);
    socket.onopen = () => socket.send(token.slice(0, 100));
    socket.onmessage = ({ data }) => {
      clearTimeout(timer);
      timer = setTimeout(ask, PATIENCE);
      report(listen);
      if (data !== "null") onSnapshot(JSON.parse(data));
    };
    socket.onclose = ({ code, reason }) => {
      if (code !== UNKNOWN_LINK) return lost();
      stop();
      onUnknownLink(reason);
    };
  }

  function stop() {
    hangUp();
    report(listen);
    document.onvisibilitychange = null;
  }

  document.onvisibilitychange = () => document.hidden || connect(); // A phone has woken up.
  connect();
  return stop;
}
