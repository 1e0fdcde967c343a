// What this browser keeps when a tab is closed: links, unsent answers, and what has been read.

export const recall = (name) => JSON.parse(localStorage.getItem(name));

export const remember = (name, value) => localStorage.setItem(name, JSON.stringify(value));

export function forget(prefix) {
  for (const name of Object.keys(localStorage)) {
    if (name.startsWith(prefix)) localStorage.removeItem(name);
  }
}
