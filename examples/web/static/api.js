// Requests that show their waits and outlast failures. The server does nothing twice for a repeat.
import { send } from "./connection.js";
import { report } from "./dom.js";
import { t } from "./words.js";

const SLOW = 500;
const PAUSE = 1500;

/** The link's #fragment, which browsers never put in a request. A chat may add a full stop. */
export const token = () => location.hash.match(/^#([\w-]*)/)?.[1] ?? "";

/** The reply's data. A refusal is thrown, with its `code` and whether it answered a repeat. */
export async function request(route, body, holder = token()) {
  const source = {};
  const slow = setTimeout(report, SLOW, source, t("Waiting for an answer…"));
  try {
    for (let wasRepeated = false; ; wasRepeated = true) {
      const { status, data } = await send(holder, route, body).catch(() => ({}));
      if (status < 400) return data;
      const message = status ? t(data.message) : t("The server is not answering.");
      if (status <= 500) throw Object.assign(new Error(message), { code: data.code, wasRepeated });
      clearTimeout(slow);
      report(source, `${message} ${t("Trying again…")}`);
      await new Promise((resume) => setTimeout(resume, PAUSE));
    }
  } finally {
    clearTimeout(slow);
    report(source);
  }
}

const answers = {};

/** For what never changes: the games' options, and Planetaire's cards. */
export const reference = async (route) => (answers[route] ??= await request(route));
