// The table is sent only the panels that this page lacks. In place of each of the others, an
// answer has its digest in a comment. See fftable/table/screen.py.

// By digest, each panel as the server drew it, untouched by whatever has been done on the page.
let drawn = new Map();

export function rememberPanels(page) {
  const panels = [...page.querySelectorAll("[data-digest]")];
  drawn = new Map(panels.map((panel) => [panel.dataset.digest, panel.outerHTML]));
}

// A fold that is closed again is still asked for, so that it keeps what was typed in it.
const everOpened = new WeakSet();

export function onUnfold(fetchIt) {
  const toggled = ({ target }) => {
    if (!target.matches("[data-fold][open]") || everOpened.has(target)) return;
    everOpened.add(target);
    fetchIt();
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
    complete: (html) => html.replace(/<!--(\w+)-->/g, (comment, digest) => held.get(digest) ?? comment),
  };
}

// The forms of a held panel take the answer's token, and the revision that it shows.
export function restamp(page) {
  for (const fresh of page.querySelectorAll("#stamp > input")) {
    const alike = fresh.hasAttribute("data-revision") ? "[data-revision]" : `[name=${fresh.name}]`;
    for (const input of page.querySelectorAll(alike)) input.value = fresh.value;
  }
}
