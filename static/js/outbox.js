// What the map editor has yet to send. It is sent in order, and kept through a reload until it is answered.
// Each item has a token of its own, so it counts once even if two tabs send it.

import { RETRY, renewToken } from "./requests.js";

const PREFIX = `unsent ${location.pathname} `;
const ANSWERED = [200, 400, 404, 409, 413, 422];
const sender = document.body.appendChild(document.createElement("span"));
let sending = null;
let timer;

const keys = () => Object.keys(localStorage).filter((key) => key.startsWith(PREFIX)).sort();
const changed = () => document.dispatchEvent(new Event("outbox"));
export const unsent = () => keys().map((key) => JSON.parse(localStorage.getItem(key)));

export function post(item) {
  const values = new URLSearchParams({ token: "", ...item.values });
  renewToken(values);
  const last = Number(keys().at(-1)?.slice(PREFIX.length) ?? 0);
  const kept = { ...item, values: Object.fromEntries(values) };
  localStorage.setItem(PREFIX + Math.max(Date.now(), last + 1), JSON.stringify(kept));
  changed();
  sendNext();
}

function sendNext() {
  clearTimeout(timer);
  if (sending || !keys().length) return;
  [sending] = keys();
  const live = document.getElementById("live");
  const { values } = JSON.parse(localStorage.getItem(sending));
  values.csrfmiddlewaretoken = live.querySelector("[name=csrfmiddlewaretoken]").value;
  // A failure is dealt with below.
  htmx.ajax("POST", live.dataset.url, { source: sender, target: live, swap: "morph", values }).catch(() => {});
}

sender.addEventListener("htmx:beforeSend", ({ detail: { xhr } }) =>
  xhr.addEventListener("loadend", () => {
    const answered = ANSWERED.includes(xhr.status);
    if (answered) localStorage.removeItem(sending);
    sending = null;
    changed();
    timer = setTimeout(sendNext, answered ? 0 : RETRY);
  }),
);

addEventListener("DOMContentLoaded", sendNext);
