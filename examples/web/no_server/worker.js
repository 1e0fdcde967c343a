// Runs the example's own table code in Pyodide, and keeps its database in IndexedDB.
import { loadPyodide } from "./pyodide/pyodide.mjs";

/** Pyodide fetches its own files, so progress is counted as they pass through `fetch`. */
function reportDownloads(size) {
  const plainFetch = fetch;
  let loaded = 0;
  const count = (chunk) => postMessage({ loaded: Math.min((loaded += chunk.length), size), size });
  globalThis.fetch = async (...request) => {
    const reply = await plainFetch(...request).catch(fail);
    if (!reply?.ok) return fail(`Could not fetch ${request[0]}`);
    reply
      .clone()
      .body.pipeTo(new WritableStream({ write: count }))
      .catch(fail);
    return reply;
  };
}

function fail(error) {
  console.error(error);
  postMessage({ failed: true });
}

async function start() {
  reportDownloads(await (await fetch("size.json")).json());
  const archive = fetch("python.zip").then((reply) => reply?.arrayBuffer());
  const python = await loadPyodide();
  python.unpackArchive(await archive, "zip");
  const { FS } = python;
  const sync = (isLoading) => new Promise((done) => FS.syncfs(isLoading, done));
  FS.mkdir("/saves");
  FS.mount(FS.filesystems.IDBFS, {}, "/saves");
  await sync(true);
  return { tables: python.pyimport("web.worker").Worker("/saves/tables.sqlite3"), sync };
}

const ready = start();
ready.catch(fail);
let saving = Promise.resolve();

onmessage = async ({ data: { id, token, locale, route, body } }) => {
  const { tables, sync } = await ready;

  // As on the server, a change is stored before anyone hears of it.
  function answer(reply) {
    saving = saving.then(async () =>
      postMessage({ id, reply, unsaved: Boolean(await sync(false)) }),
    );
  }

  if (route) answer(tables.request(token, locale, route, body));
  else tables.follow(token, locale, answer);
};
