// The charts' pan and zoom, and the mark on the track for an action that is being weighed.
// Without this the charts still scroll and their nodes are still links.

import { on } from "../js/dom.js";

const FEWEST = 0.25;
const TAPPABLE = 0.56;
const MOST = 1.5;
const paneOf = (element) => element.closest?.(".wheel")?.querySelector(".pane");
const sizeOf = (pane) => pane.firstElementChild.getBoundingClientRect().width;

// Keeps the point that is x and y into the pane where it is.
function resize(pane, wanted, x = pane.clientWidth / 2, y = pane.clientHeight / 2) {
  const chart = pane.firstElementChild;
  const whole = Number(chart.getAttribute("width"));
  const before = sizeOf(pane);
  const after = Math.min(Math.max(wanted, whole * FEWEST), whole * MOST);
  const left = ((pane.scrollLeft + x) * after) / before - x;
  const top = ((pane.scrollTop + y) * after) / before - y;
  chart.style.width = chart.style.height = `${after}px`;
  pane.scrollTo(left, top);
}

// A new chart fills a wide pane. On a phone it starts where its nodes are big enough to tap.
function frameNewCharts() {
  for (const pane of document.querySelectorAll(".pane:has(> svg:not([style]))")) {
    const fitting = Math.min(pane.clientWidth, pane.clientHeight);
    resize(pane, Math.max(fitting, pane.firstElementChild.getAttribute("width") * TAPPABLE));
    pane.scrollTo((pane.scrollWidth - pane.clientWidth) / 2, (pane.scrollHeight - pane.clientHeight) / 2);
  }
}

let dragged = 0;
let pinch = 0;
// Nodes are asked for one at a time, since htmx loses a request that is made during another.
let asking = Promise.resolve();

on("pointerdown", () => (dragged = 0));
on("dragstart", (event) => paneOf(event.target) && event.preventDefault());
on("pointermove", (event) => {
  const pane = event.pointerType === "mouse" && event.buttons === 1 && event.target.closest(".pane");
  if (!pane) return;
  dragged += Math.abs(event.movementX) + Math.abs(event.movementY);
  pane.scrollBy(-event.movementX, -event.movementY);
});

on("touchend", () => (pinch = 0));
on("touchmove", ({ target, touches }) => {
  const pane = paneOf(target);
  if (!pane || touches.length !== 2) return;
  const [one, other] = touches;
  const gap = Math.hypot(one.clientX - other.clientX, one.clientY - other.clientY);
  const { left, top } = pane.getBoundingClientRect();
  const middle = [(one.clientX + other.clientX) / 2 - left, (one.clientY + other.clientY) / 2 - top];
  if (pinch) resize(pane, (sizeOf(pane) * gap) / pinch, ...middle);
  pinch = gap;
});

on("click", (event) => {
  const zoom = event.target.closest("[data-zoom]");
  if (zoom) resize(paneOf(zoom), sizeOf(paneOf(zoom)) * zoom.dataset.zoom);
  const node = event.target.closest("a.node");
  if (!node) return;
  event.preventDefault();
  const byKeyboard = event.detail === 0;
  if (dragged > 6 && !byKeyboard) return;
  const path = node.getAttribute("href");
  const ask = () => htmx.ajax("GET", path, { source: "#live" }).then(() => showPanel(node, byKeyboard));
  asking = asking.then(ask, ask);
});

function showPanel(node, byKeyboard) {
  const panel = document.querySelector(".chosen");
  if (!panel || !node.isConnected) return;
  if (byKeyboard) panel.querySelector("button:enabled")?.focus({ preventScroll: true });
  // On a phone the panel would cover the node that it describes, and most of the way to it.
  const covered = node.getBoundingClientRect().bottom + 20 - panel.getBoundingClientRect().top;
  const heading = node.closest(".question").querySelector("h3").offsetHeight;
  const above = paneOf(node).getBoundingClientRect().top - heading;
  if (panel.offsetWidth > innerWidth / 2) scrollBy(0, Math.max(covered, above, 0));
}

function markTrack() {
  const weighed = document.querySelector("[data-marks][open], button[data-marks]:is(:hover, :focus)");
  for (const cell of document.querySelectorAll("[data-place]")) {
    if (cell.dataset.place === weighed?.dataset.marks) cell.style.outline = "3px dashed var(--green)";
    else cell.removeAttribute("style");
  }
}

for (const name of ["toggle", "focusin", "pointerover"]) on(name, markTrack, true);
on("htmx:afterSettle", () => (frameNewCharts(), markTrack()));
frameNewCharts();
