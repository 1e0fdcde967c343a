// Reaches the server. The static build puts no_server/connection.js in this file's place.
import { report } from "./dom.js";
import { locale, t } from "./words.js";

export const HAS_SERVER = true;

const PATIENCE = 8000;
const REFUSED = 4401;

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
export function listen(token, { onSnapshot, onRefused }) {
  const listening = new AbortController();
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
    const path = `api/live?locale=${locale}`;
    socket = new WebSocket(new URL(path, location.href.replace(/^http/, "ws")));
    timer = setTimeout(lost, PATIENCE);
    socket.onopen = () => socket.send(token.slice(0, 100));
    socket.onmessage = ({ data }) => {
      clearTimeout(timer);
      timer = setTimeout(ask, PATIENCE);
      report(listen);
      if (data !== "null") onSnapshot(JSON.parse(data));
    };
    socket.onclose = ({ code }) => {
      if (code !== REFUSED) return lost();
      stop();
      onRefused();
    };
  }

  function stop() {
    hangUp();
    report(listen);
    listening.abort();
  }

  // A phone that has slept or changed its network has a dead socket, and is not told.
  const { signal } = listening;
  document.addEventListener("visibilitychange", () => document.hidden || connect(), { signal });
  addEventListener("online", connect, { signal });
  addEventListener("offline", lost, { signal });
  connect();
  return stop;
}
