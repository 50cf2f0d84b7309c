// The table is sent only the panels that this page lacks. In place of each of the others, an
// answer has its digest in a comment. See fftable/table/screen.py.

import { make } from "./dom.js";

// By digest, each panel as the server drew it, untouched by whatever has been done on the page.
let drawn = new Map();

const panelsIn = (page) => [...page.querySelectorAll("[data-digest]")].map((it) => [it.dataset.digest, it.outerHTML]);

export function rememberPanels(page) {
  drawn = new Map(panelsIn(page));
}

// A comment may also name a panel that is elsewhere in the same answer.
function completed(html, held) {
  const answer = make("template", { innerHTML: html });
  const known = new Map([...panelsIn(answer.content), ...held]);
  return html.replace(/<!--(\w+)-->/g, (comment, digest) => known.get(digest) ?? comment);
}

// A fold that is closed again is still asked for, so that it keeps what was typed in it.
const everOpened = new WeakSet();

export function onUnfold(fetchIt) {
  const toggled = ({ target }) => {
    if (!target.matches("[data-fold][open]")) return;
    if (!everOpened.has(target) || target.matches("[data-unsent]")) fetchIt();
    everOpened.add(target);
  };
  document.addEventListener("toggle", toggled, true);
}

// A proxy may drop a header that is empty.
const listed = (names) => [...names].join(" ") || "-";

// What a request says that the page holds, and how to make a whole page of its answer.
export function holdings() {
  const held = drawn;
  const folds = [...document.querySelectorAll("[data-fold]")].filter((fold) => fold.open || everOpened.has(fold));
  return {
    headers: { "X-Held": listed(held.keys()), "X-Unfolded": listed(folds.map((fold) => fold.dataset.key)) },
    complete: (html) => completed(html, held),
  };
}

// The forms of a held panel take the answer's token, and the revision that it shows.
export function restamp(page) {
  for (const fresh of page.querySelectorAll("#stamp > input")) {
    const alike = fresh.hasAttribute("data-revision") ? "[data-revision]" : `[name=${fresh.name}]`;
    for (const input of page.querySelectorAll(alike)) input.value = fresh.value;
  }
}
