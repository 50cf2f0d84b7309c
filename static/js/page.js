// What htmx does not do by itself. Every form works without any of this.

import "./commands.js";
import { on } from "./dom.js";
import { morph } from "./morph.js";
import { animated } from "./motion.js";
import { isCutOff, say, sayWhyNot, showConnection, showUpdate } from "./notices.js";
import { holdings, onUnfold, rememberPanels, restamp } from "./panels.js";
import { RETRY, ask, chosen } from "./requests.js";
import { savesItself } from "./saving.js";
import { listen } from "./stream.js";
import "./taps.js";
import { remember } from "./unanswered.js";

const live = document.getElementById("live");
const filledIn = (form) => chosen(new FormData(form));

document.documentElement.classList.add("scripted");

htmx.defineExtension("morph", {
  isInlineSwap: (style) => style === "morph",
  handleSwap(style, target, fragment) {
    if (style !== "morph") return false;
    const fresh = fragment.querySelector("#live");
    restamp(fresh);
    rememberPanels(fresh);
    animated(fresh, () => morph(target, fresh));
    return [target];
  },
});

// Answers can overtake each other. An older one is not drawn over a newer, and a refresh waits
// for whatever is under way.
const requests = new Map();
let sent = 0;
let drawn = 0;
let wanted = false;
let retry;

// The odds in an open attack, and the boxes for real dice, follow what is chosen in their form.
// Only one form can be sent along, so the one last used comes first.
const FOLLOWS = "[data-forecast][open], .real";
const CHOICES = "[type=checkbox], [type=radio], [type=number], [name=square], select";
let lastUsed;
function draft() {
  if (lastUsed?.isConnected && lastUsed.querySelector(FOLLOWS)) return lastUsed;
  return (live.querySelector(".real") ?? live.querySelector(FOLLOWS))?.closest("form");
}

// The answer to another form would come without these boxes, so the page is fetched with them instead.
function hasDiceElsewhere(form) {
  const boxed = form && live.querySelector(".real")?.closest("form");
  if (!boxed || boxed === form) return false;
  return boxed === lastUsed || [...boxed.querySelectorAll(".boxes input")].some((box) => box.value);
}

// By fetch, because htmx reports a request that is cut short by leaving the page as an error.
async function refresh() {
  wanted = requests.size > 0;
  if (wanted) return;
  const url = new URL(live.dataset.url, location.href);
  const form = draft();
  for (const [name, value] of form ? filledIn(form) : []) url.searchParams.append(name, value);
  const number = ++sent;
  requests.set(url, { number });
  clearTimeout(retry);
  const { headers, complete } = holdings();
  const [status, html] = await ask(url, undefined, headers);
  requests.delete(url);
  showUpdate(status);
  leaveIfGone(status);
  if (status !== 200) retry = setTimeout(refresh, isCutOff(status) ? RETRY : 3 * RETRY);
  else if (number < drawn) wanted = true;
  else {
    drawn = number;
    htmx.swap(live, complete(html), { swapStyle: "morph" }, { contextElement: live });
  }
  if (wanted) refresh();
}

on("htmx:beforeRequest", ({ detail }) => {
  if (detail.target !== live) return;
  const form = detail.elt.matches("form") ? detail.elt : null;
  const typed = form && String(filledIn(form));
  const turnsPage = detail.elt.matches("a[hx-push-url]");
  const { headers, complete } = holdings();
  for (const header of Object.entries(headers)) detail.xhr.setRequestHeader(...header);
  requests.set(detail.xhr, { number: ++sent, form, typed, complete });
  detail.xhr.addEventListener("loadend", () => {
    const { status } = detail.xhr;
    requests.delete(detail.xhr);
    showConnection(status);
    leaveIfGone(status, form);
    if (form) explain(form, detail, typed);
    else if (!isCutOff(status)) sayWhyNot(status);
    // A step of the builder is a new page to its reader, so the keyboard starts at its heading.
    if (turnsPage && status === 200) live.querySelector("[data-landing]")?.focus({ preventScroll: true });
    if (wanted) refresh();
  });
});

function explain(form, { xhr, requestConfig }, typed) {
  if (xhr.status === 429) slowDown(xhr);
  if (savesItself(form) && isCutOff(xhr.status)) return say("This will be saved as soon as the table is back.", "");
  sayWhyNot(xhr.status);
  if (requestConfig.verb !== "post" || savesItself(form)) return;
  remember(form, requestConfig.formData, xhr.status, () => (clear(form, typed), refresh()));
}

on("htmx:beforeSwap", ({ detail }) => {
  const request = requests.get(detail.xhr);
  if (!request || !detail.shouldSwap) return;
  detail.serverResponse = request.complete(detail.serverResponse);
  if (request.form && detail.xhr.status === 200) clear(request.form, request.typed);
  if (request.number < drawn || (detail.xhr.status === 200 && hasDiceElsewhere(request.form))) {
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

function leaveIfGone(status, form) {
  // The seat or the hero is gone, and the server's own page says so best.
  if (status === 404) location.reload();
  // A GM's page, whose reader is now a player, gives way to the table.
  else if (status === 403 && !form) location.assign(`${live.dataset.ticket}../`);
}

// Nothing is swapped, so the form stays as it was typed.
function slowDown(xhr) {
  // A proxy's own refusal would be a whole page.
  const ours = xhr.getResponseHeader("Content-Type")?.startsWith("text/plain");
  say(ours ? xhr.responseText : "That came too fast, and was not done. Try again in a minute.");
}

on("change", ({ target }) => {
  if (!target.form?.querySelector(FOLLOWS) || !target.matches(CHOICES)) return;
  lastUsed = target.form;
  refresh();
});
on("submit", ({ target }) => target.querySelector(".ask") && (lastUsed = target));

on("click", ({ target }) => {
  if (target.matches("[data-select]")) target.select();
  if (target.matches("[data-print]")) print();
});

if (live) {
  rememberPanels(live);
  onUnfold(refresh);
  on("saved", refresh);
}
if (live?.dataset.ticket) listen(live.dataset.ticket, refresh);
else if (live) addEventListener("online", refresh);
