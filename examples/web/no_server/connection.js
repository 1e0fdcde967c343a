// Takes the place of static/connection.js: the same requests go to Python in a Web Worker.
import { report } from "./dom.js";
import { locale, t } from "./words.js";

export const HAS_SERVER = false;

const worker = new Worker("worker.js", { type: "module" });
const waiting = new Map();
let [requests, listener] = [0, null];

function giveUp(message) {
  worker.terminate();
  report(worker, message, { isUrgent: true });
}

worker.onerror = () => giveUp(t("The game could not be loaded. Reload the page to try again."));
worker.onmessage = ({ data: { loaded, size, failed, unsaved, id, reply } }) => {
  if (failed) return worker.onerror();
  if (size) {
    const [done, all] = [loaded, size].map((bytes) => (bytes / 1e6).toFixed(1));
    return report(worker, t("Loading the rules: {done} of {all} MB", { done, all }), {
      isUrgent: true,
    });
  }
  report(worker, unsaved && t("This browser cannot save the game. It will be lost on a reload."));
  if (id === listener?.id) listener.hear(JSON.parse(reply));
  waiting.get(id)?.(JSON.parse(reply));
  waiting.delete(id);
};

// Two workers would write over each other's saves, so the newest tab takes over.
const tabs = new BroadcastChannel("boardrules");
tabs.onmessage = () => giveUp(t("The game is open in another tab. Reload this one to play here."));
tabs.postMessage("opened");

export function send(token, route, body = {}) {
  const id = ++requests;
  worker.postMessage({ id, token, locale, route, body: JSON.stringify(body) });
  return new Promise((resolve) => waiting.set(id, resolve));
}

export function listen(token, { onSnapshot, onRefused }) {
  const hear = ({ status, data }) => (status < 400 ? onSnapshot(data) : onRefused());
  listener = { id: ++requests, hear };
  worker.postMessage({ id: listener.id, token, locale });
  return () => (listener = null);
}
