// Talks to the server. The token is the link's #fragment, which browsers never put in a request.

export const token = location.hash.slice(1);

const UNKNOWN_LINK = 4401;

/** GETs a path, or POSTs `body` to it. A refusal is thrown with the server's message. */
export async function request(path, body) {
  const reply = await fetch(`api/${path}`, {
    method: body ? "POST" : "GET",
    headers: { Authorization: `Bearer ${token}`, "Content-Type": "application/json" },
    body: JSON.stringify(body),
  }).catch(() => {
    throw new Error("The server is not answering. Try again in a moment.");
  });
  const data = await reply.json().catch(() => ({ message: reply.statusText }));
  if (!reply.ok) throw new Error(data.message);
  return data;
}

/** Follows the table, reconnecting for as long as it takes. Returns a way to reconnect now. */
export function follow({ onSnapshot, onOffline, onUnknownLink }) {
  let socket, retry;
  function connect() {
    clearTimeout(retry);
    if (socket) socket.onclose = socket.onmessage = null;
    socket?.close();
    socket = new WebSocket(new URL("api/live", location.href.replace(/^http/, "ws")));
    socket.onopen = () => socket.send(token.slice(0, 100));
    socket.onmessage = ({ data }) => onSnapshot(JSON.parse(data));
    socket.onclose = ({ code, reason }) => {
      if (code === UNKNOWN_LINK) return onUnknownLink(reason);
      onOffline();
      retry = setTimeout(connect, 1000);
    };
  }
  // A phone that has slept may hold a dead socket without knowing it.
  document.addEventListener("visibilitychange", () => document.hidden || connect());
  connect();
  return connect;
}
