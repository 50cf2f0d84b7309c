// The bar under the map: what a tap means, in words, and the buttons that confirm it.

import { element } from "./board-marks.js";
import { find } from "./board-plans.js";

// The forms are the server's own, so a command from the map is sent like any other.
export function send(values) {
  const form = find("[data-key=map-act]");
  const field = ([name, value]) => Object.assign(element("input", ""), { type: "hidden", name, value });
  form.querySelector("[data-keep]").replaceChildren(...Object.entries(values).map(field));
  form.requestSubmit();
}

export function pointAtSquare(name) {
  const form = find(".map-point");
  form.elements.square.value = name;
  form.requestSubmit();
}

export function speak(words) {
  const voice = find("#map-voice");
  if (voice.textContent !== words) voice.textContent = words;
}

// A deed has a `label`, a function to `run`, and perhaps a `warning`.
function button({ label, warning, primary, run }, old) {
  const made = Object.assign(old ?? element("button", ""), { type: "button", textContent: label, onclick: run });
  made.className = primary ? "primary" : "";
  if (warning) made.append(element("small", "", warning));
  return made;
}

// Buttons are used again, so that an update takes neither the focus nor a tap that has begun.
export function showButtons(holder, deeds) {
  const old = [...holder.children];
  for (const [at, deed] of deeds.entries()) {
    const made = button(deed, old[at]);
    if (!old[at]) holder.append(made);
  }
  for (const spare of old.slice(deeds.length)) spare.remove();
}

export function showBar({ words = "", warning = "", deeds = [] }, cancel) {
  const bar = find(".map-bar");
  if (!bar.children.length) bar.append(element("p", ""), element("div", "deeds"), element("button", "cancel", "×"));
  const [text, holder, closer] = bar.children;
  if (!words && bar.contains(document.activeElement)) find(".viewport").focus({ preventScroll: true });
  bar.hidden = !words;
  text.replaceChildren(words, warning && !words.endsWith(".") ? ". " : " ", element("b", "", warning));
  showButtons(holder, deeds);
  Object.assign(closer, { type: "button", ariaLabel: "Cancel", onclick: cancel });
}
