// What the page says by itself, when the server cannot.

import { make } from "./dom.js";

const notice = document.getElementById("notice");
const offline = document.getElementById("offline");
const failing = document.getElementById("failing");

// The server's 503 and a proxy's 502 or 504 pass by themselves, like a lost signal.
export const isCutOff = (status) => [0, 502, 503, 504].includes(status);

export function say(text, kind = "refused") {
  const toast = make("div", { className: `toast ${kind}`, textContent: text });
  notice.replaceChildren(toast);
}

export function showConnection(status) {
  offline.hidden = !isCutOff(status);
  if (isCutOff(status)) document.dispatchEvent(new Event("cutoff"));
}

export function showUpdate(status) {
  showConnection(status);
  failing.hidden = status === 200 || isCutOff(status);
}

export function sayWhyNot(status) {
  if (isCutOff(status)) say("That may not have reached the table. Try again in a moment: it will not count twice.");
  else if (status === 413) say("That is more than the table takes at once. Shorten it and try again.");
  else if (status === 507) say("The server’s disk is full, so that was not saved. Ask the host to free some space.");
  else if (![200, 202, 409, 422, 429].includes(status)) say("That did not work. Reload the page and try again.");
}

// A notice has been seen once its reader moves on, unless they are opening a roll in it.
document.addEventListener("click", ({ target }) => target.closest("#notice summary") || notice.replaceChildren());
document.addEventListener("keydown", ({ key }) => key === "Escape" && notice.replaceChildren());
document.addEventListener("animationend", ({ target }) => target.matches(".toast") && target.remove());
