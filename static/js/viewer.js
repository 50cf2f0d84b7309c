// Pan and zoom for every map on a page. Panning is scrolling and zoom is a style, and a live update keeps both.

import { on } from "./dom.js";

const LARGEST = 140;
const STEP = 1.4;
// A press that strays no further than this many pixels is a tap.
const SLOP = 8;

const groundOf = (port) => port.querySelector(".ground");
const squares = (port) => groundOf(port).viewBox.baseVal;
const scale = (port) => groundOf(port).getBoundingClientRect().width / squares(port).width;
const fitting = (port) => Math.min(port.clientWidth / squares(port).width, port.clientHeight / squares(port).height);
// Those that the reader has zoomed. The others are kept fitted to their window.
const zoomed = new WeakSet();

// Where a point of the screen is on the map, in squares and parts of one.
export function pointAt(port, { clientX, clientY }) {
  const { left, top } = groundOf(port).getBoundingClientRect();
  return [(clientX - left) / scale(port), (clientY - top) / scale(port)];
}

function middle(port) {
  const { left, top, width, height } = port.getBoundingClientRect();
  return { clientX: left + width / 2, clientY: top + height / 2 };
}

function bring(port, [x, y], to) {
  const [nowX, nowY] = pointAt(port, to);
  port.scrollBy((x - nowX) * scale(port), (y - nowY) * scale(port));
}

// Scrolls a square to the middle, unless it is in view with this many squares to spare.
export function reveal(port, x, y, spare = 0.5) {
  const [midX, midY] = pointAt(port, middle(port));
  const outside = (offset, room) => (Math.abs(offset) + 0.5 + spare) * scale(port) > room / 2;
  if (outside(x + 0.5 - midX, port.clientWidth) || outside(y + 0.5 - midY, port.clientHeight)) {
    bring(port, [x + 0.5, y + 0.5], middle(port));
  }
}

function resize(port, pixels, around = middle(port)) {
  const held = pointAt(port, around);
  const square = Math.min(Math.max(pixels, fitting(port) * 0.8), LARGEST);
  port.style.setProperty("--square", `${square}px`);
  port.style.setProperty("--map-width", `${square * squares(port).width}px`);
  port.style.setProperty("--map-height", `${square * squares(port).height}px`);
  bring(port, held, around);
}

function zoom(port, factor, around) {
  zoomed.add(port);
  resize(port, scale(port) * factor, around);
}

// A style sheet may ask for squares of at least `--least-square` pixels, so that they can be tapped.
function settle(port) {
  if (!port.clientWidth || !groundOf(port)) return;
  const least = Number(getComputedStyle(port).getPropertyValue("--least-square"));
  const isNew = !port.style.length;
  resize(port, zoomed.has(port) ? scale(port) : Math.max(fitting(port), least));
  if (isNew) port.dispatchEvent(new Event("viewer:ready", { bubbles: true }));
}

const COMMANDS = {
  in: (port) => zoom(port, STEP),
  out: (port) => zoom(port, 1 / STEP),
  fit: (port) => zoom(port, fitting(port) / scale(port)),
};
const KEYS = { "+": "in", "=": "in", "-": "out", 0: "fit" };

on("keydown", ({ target, key, ctrlKey, metaKey }) => {
  const port = target.closest(".viewport");
  if (port && KEYS[key] && !ctrlKey && !metaKey) COMMANDS[KEYS[key]](port);
});

const pointers = new Map();
let press;

on("pointerdown", (event) => {
  const port = event.target.closest(".viewport");
  if (event.isPrimary) pointers.clear();
  if (!port) return;
  // A script that draws with one finger cancels the event, and two fingers still pan.
  if (!pointers.size) press = { port, start: event, taken: event.defaultPrevented, moved: false };
  pointers.set(event.pointerId, event);
});

const apart = (one, other) => Math.hypot(one.clientX - other.clientX, one.clientY - other.clientY);

on("pointermove", (event) => {
  const last = pointers.get(event.pointerId);
  if (!last) return;
  pointers.set(event.pointerId, event);
  const other = [...pointers.values()].find((each) => each !== event);
  press.moved ||= Boolean(other) || apart(event, press.start) > SLOP;
  if (!press.moved || (press.taken && !other)) return;
  if (other) zoom(press.port, apart(event, other) / (apart(last, other) || 1), other);
  else bring(press.port, pointAt(press.port, last), event);
});

for (const name of ["pointerup", "pointercancel"]) on(name, ({ pointerId }) => pointers.delete(pointerId));
on("dragstart", (event) => pointers.size && event.preventDefault());

// On the window, so that no other script takes the end of a drag for a tap.
addEventListener("click", (event) => {
  const button = event.target.closest("[data-map-zoom]");
  if (button) COMMANDS[button.dataset.mapZoom](button.closest(".viewer").querySelector(".viewport"));
  if (!press?.moved || !event.detail || !event.target.closest(".viewport")) return;
  event.preventDefault();
  event.stopPropagation();
}, { capture: true });

function onWheel(event) {
  event.preventDefault();
  const pixels = event.deltaY * (event.deltaMode ? 30 : 1) * (event.ctrlKey ? 4 : 1);
  zoom(event.currentTarget, Math.exp(-pixels / 500), event);
}

const sizes = new ResizeObserver((entries) => entries.forEach(({ target }) => settle(target)));
const shapes = new WeakMap();

// A map may arrive with an update, or change its size in one.
function watch() {
  for (const port of document.querySelectorAll(".viewport")) {
    const shape = groundOf(port)?.getAttribute("viewBox");
    if (shapes.get(port) === shape) continue;
    shapes.set(port, shape);
    zoomed.delete(port);
    sizes.observe(port);
    port.addEventListener("wheel", onWheel, { passive: false });
    settle(port);
  }
}

on("htmx:afterSettle", watch);
addEventListener("DOMContentLoaded", watch);
