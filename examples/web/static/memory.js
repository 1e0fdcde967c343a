// What this tab keeps over a reload: unsent answers, amendments, and which results it has shown.

import { token } from "./api.js";

export const recall = (name) => JSON.parse(sessionStorage.getItem(`${token} ${name}`));

export const remember = (name, value) =>
  sessionStorage.setItem(`${token} ${name}`, JSON.stringify(value));
