// What htmx does not do by itself. Every form works without any of this.

import { morph } from "./morph.js";
import { listen } from "./stream.js";

const live = document.getElementById("live");
const notice = document.getElementById("notice");
const offline = document.getElementById("offline");
const on = (name, handler) => document.addEventListener(name, handler);
const chosen = (data) => [...data].filter(([name]) => !["csrfmiddlewaretoken", "token", "seen"].includes(name));
const filledIn = (form) => chosen(new FormData(form));
// The server's 503 and a proxy's 502 or 504 pass by themselves, like a lost signal.
const CUT_OFF = [0, 502, 503, 504];

document.documentElement.classList.add("scripted");

htmx.defineExtension("morph", {
  isInlineSwap: (style) => style === "morph",
  handleSwap(style, target, fragment) {
    if (style !== "morph") return false;
    morph(target, fragment.querySelector("#live"));
    return [target];
  },
});

// Answers can overtake each other. An older one is not drawn over a newer, and a refresh waits
// for whatever is under way.
const requests = new Map();
let sent = 0;
let drawn = 0;
let wanted = false;

// By fetch, because htmx reports a request that is cut short by leaving the page as an error.
async function refresh() {
  wanted = requests.size > 0;
  if (wanted) return;
  const url = new URL(live.dataset.url, location.href);
  // The odds in an open attack follow what is ticked in it.
  const form = live.querySelector("[data-forecast][open]")?.closest("form");
  for (const [name, value] of form ? filledIn(form) : []) url.searchParams.append(name, value);
  const number = ++sent;
  requests.set(url, { number });
  const options = { headers: { "HX-Request": "true" }, signal: AbortSignal.timeout(htmx.config.timeout) };
  const [status, html] = await fetch(url, options)
    .then(async (response) => [response.status, await response.text()])
    .catch(() => [0]);
  requests.delete(url);
  showConnection(status);
  if (status === 200 && number < drawn) wanted = true;
  else if (status === 200) {
    drawn = number;
    htmx.swap(live, html, { swapStyle: "morph" }, { contextElement: live });
  }
  if (wanted) refresh();
}

on("htmx:beforeRequest", ({ detail }) => {
  if (detail.target !== live) return;
  const form = detail.elt.matches("form") ? detail.elt : null;
  const acting = form?.closest(".turn:not(.lurking)");
  const turnsPage = detail.elt.matches("a[hx-push-url]");
  requests.set(detail.xhr, { number: ++sent, form, typed: form && String(filledIn(form)) });
  detail.xhr.addEventListener("loadend", () => {
    requests.delete(detail.xhr);
    if (form) remember(form, detail.requestConfig.formData, detail.xhr.status);
    showConnection(detail.xhr.status, form);
    if (detail.xhr.status === 429) slowDown(detail.xhr, form);
    if (acting && detail.xhr.status === 200) showTurn();
    // A step of the builder is a new page to its reader, so the keyboard starts at its heading.
    if (turnsPage && detail.xhr.status === 200) live.querySelector("[data-landing]")?.focus({ preventScroll: true });
    if (wanted) refresh();
  });
});

// A form that got no answer may have been acted on, and catching up gives it a new token. So a
// second try goes exactly as the first did, which is how the server knows it for a repeat.
const unanswered = new WeakMap();
function remember(form, data, status) {
  if (CUT_OFF.includes(status)) unanswered.set(form, data);
  else if (status !== 429) unanswered.delete(form);
}

on("htmx:configRequest", ({ detail }) => {
  const first = unanswered.get(detail.elt);
  if (!first || JSON.stringify(chosen(first)) !== JSON.stringify(chosen(detail.formData))) return;
  for (const name of ["token", "seen"]) if (first.has(name)) detail.formData.set(name, first.get(name));
});

// A long form folds away once it is sent, which would leave a phone far below End turn.
function showTurn() {
  const panel = live.querySelector(".turn:not(.lurking)") ?? live.querySelector("#battle");
  panel?.scrollIntoView({ block: "nearest" });
}

on("htmx:beforeSwap", ({ detail }) => {
  const request = requests.get(detail.xhr);
  if (!request || !detail.shouldSwap) return;
  if (request.form && detail.xhr.status === 200) clear(request.form, request.typed);
  if (request.number < drawn) {
    detail.swapOverride = "none";
    wanted = true;
  }
  drawn = Math.max(drawn, request.number);
});

function clear(form, typed) {
  if (form.hasAttribute("data-saves") || String(filledIn(form)) !== typed) return;
  if (form.hasAttribute("data-sticky")) {
    for (const field of form.querySelectorAll("[data-once]")) field.value = "";
    return;
  }
  form.reset();
  for (const menu of [...form.querySelectorAll("details[open]:not([data-stay])")].reverse()) {
    if (menu.contains(document.activeElement)) menu.querySelector("summary").focus({ preventScroll: true });
    menu.open = false;
  }
}

function showConnection(status, form) {
  const cutOff = CUT_OFF.includes(status);
  offline.hidden = !cutOff;
  // The seat or the hero is gone, and the server's own page says so best.
  if (status === 404) location.reload();
  // A GM's page, whose reader is now a player, gives way to the table.
  else if (status === 403 && !form) location.assign(`${live.dataset.ticket}../`);
  else if (form && cutOff) say("That may not have reached the table. Try again in a moment: it will not count twice.");
  else if (form && status === 413) say("That is more than the table takes at once. Shorten it and try again.");
  else if (form && ![200, 409, 422, 429].includes(status)) say("That did not work. Reload the page and try again.");
}

// Nothing is swapped, so the form stays as it was typed. One that saves itself tries again itself.
const retries = new WeakMap();
function slowDown(xhr, form) {
  // A proxy's own refusal would be a whole page.
  const ours = xhr.getResponseHeader("Content-Type")?.startsWith("text/plain");
  say(ours ? xhr.responseText : "That came too fast, and was not done. Try again in a minute.");
  if (!form?.hasAttribute("data-saves")) return;
  clearTimeout(retries.get(form));
  const wait = 1000 * (Number(xhr.getResponseHeader("Retry-After")) || 60);
  retries.set(form, setTimeout(() => form.isConnected && form.requestSubmit(), wait));
}

function say(text) {
  const toast = Object.assign(document.createElement("div"), { className: "toast refused", textContent: text });
  notice.replaceChildren(toast);
}

on("change", ({ target }) => {
  if (target.closest("[data-forecast]") && target.matches("[type=checkbox], [type=radio], select")) refresh();
});

// On a quick network the second tap of a double tap would land on the next page's button.
document.addEventListener(
  "click",
  (event) => {
    if (event.detail > 1 && event.target.closest("button:not([data-repeat])")?.form) event.preventDefault();
  },
  true,
);

on("click", ({ target }) => {
  if (target.matches("[data-select]")) target.select();
  if (target.matches("[data-print]")) print();
  // A notice has been seen once its reader moves on, unless they are opening a roll in it.
  if (!target.closest("#notice summary")) notice.replaceChildren();
});

on("keydown", ({ key }) => key === "Escape" && notice.replaceChildren());
on("animationend", ({ target }) => target.matches(".toast") && target.remove());

if (live?.dataset.ticket) listen(live.dataset.ticket, refresh);
else if (live) addEventListener("online", refresh);
