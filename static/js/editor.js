// The map editor's hand: it gathers a stroke, shows it, and posts it. The server decides what it draws.

import { ARROWS } from "./dom.js";
import { say } from "./notices.js";
import { post, unsent } from "./outbox.js";
import { pointAt, reveal } from "./viewer.js";

const port = document.querySelector("#easel .viewport");
const layer = document.getElementById("strokes");
const palette = document.getElementById("palette");
const hint = document.getElementById("tool-hint");
const MOST_POINTS = 2000;

const tool = () => palette.querySelector("[name=tool]:checked") ?? palette.querySelector("[name=tool]");
const size = () => port.querySelector(".ground").viewBox.baseVal;
const square = (point) => point.map(Math.floor);
const corner = (point) => point.map(Math.round);
const isTap = (from, to) => Math.hypot(from[0] - to[0], from[1] - to[1]) <= 0.25;
const box = ([x1, y1], [x2, y2], more = 0) =>
  `M${Math.min(x1, x2)} ${Math.min(y1, y2)}H${Math.max(x1, x2) + more}V${Math.max(y1, y2) + more}H${Math.min(x1, x2)}z`;

function nearestSide([x, y]) {
  const [across, down] = corner([x, y]);
  return Math.abs(x - across) < Math.abs(y - down) ? `M${across} ${Math.floor(y)}v1` : `M${Math.floor(x)} ${down}h1`;
}

// The outline of a stroke, by its tool's gesture.
const OUTLINES = {
  trail: (from, to, points) => points.map((point) => box(square(point), square(point), 1)).join(""),
  block: (from, to) => box(square(from), square(to), 1),
  line: (from, to) => (isTap(from, to) ? nearestSide(from) : `M${corner(from)}L${corner(to)}`),
  box: (from, to) => (isTap(from, to) ? box(from.map((it) => it - 0.2), to, 0.2) : box(corner(from), corner(to))),
  piece: (from, to) => box(square(to), square(to), 1),
  hand: (from, to) => box(square(to), square(to), 1),
  arrow: (from, to) => `${OUTLINES.piece(to, from)}M${from}L${to}${OUTLINES.piece(from, to)}`,
  free: (from, to) => box(from, to),
};

let stroke = null;
let cursor = null;

function outline(points) {
  const { gesture } = tool().dataset;
  const filling = gesture === "trail" && palette.elements.rectangle.checked;
  return OUTLINES[filling ? "block" : gesture](points[0], points.at(-1), points);
}

function show() {
  const hovering = cursor && (tool().dataset.gesture !== "hand" || port.matches(":focus-visible"));
  const inHand = stroke ?? (hovering && [cursor]);
  const outlines = [...unsent().map((item) => item.outline), inHand && outline(inHand)].filter(Boolean);
  layer.setAttribute("viewBox", `0 0 ${size().width} ${size().height}`);
  layer.replaceChildren(
    ...outlines.map((steps) => {
      const path = document.createElementNS(layer.namespaceURI, "path");
      path.setAttribute("d", steps);
      return path;
    }),
  );
}

function extend(point) {
  const isNew = String(square(point)) !== String(square(stroke.at(-1)));
  if (tool().dataset.gesture !== "trail") stroke = [stroke[0], point];
  else if (isNew && stroke.length < MOST_POINTS) stroke.push(point);
}

function finish() {
  const points = stroke.map((point) => point.map((it) => Math.floor(it * 100))).join(" ");
  const values = { action: "draw", tool: tool().value, monster: palette.elements.monster?.value ?? "", points };
  if (palette.elements.rectangle.checked) values.rectangle = "on";
  for (const box of palette.querySelectorAll(".fl-asks [name]")) if (box.offsetParent) values[box.name] = box.value;
  const item = { values, outline: outline(stroke) };
  stroke = null;
  post(item);
}

function isOnMap([x, y]) {
  return x > -0.3 && y > -0.3 && x < size().width + 0.3 && y < size().height + 0.3;
}

port.addEventListener("pointerdown", (event) => {
  const point = pointAt(port, event);
  const pans = tool().dataset.gesture === "hand" && !event.target.closest("[data-piece]");
  // A second finger makes it a pinch.
  stroke = event.isPrimary && event.button === 0 && !pans && isOnMap(point) ? [point] : null;
  if (stroke) {
    event.preventDefault();
    port.setPointerCapture(event.pointerId);
  }
  show();
});

port.addEventListener("pointermove", (event) => {
  const point = pointAt(port, event);
  cursor = event.pointerType === "mouse" && isOnMap(point) ? point : null;
  if (stroke) extend(point);
  show();
});

function drop() {
  stroke = cursor = null;
  show();
}

port.addEventListener("pointerup", () => stroke && finish());
port.addEventListener("pointercancel", drop);
port.addEventListener("pointerleave", drop);

// The cursor stands on corners for the tools that draw between them.
function moveCursor([across, down]) {
  const inset = ["line", "box"].includes(tool().dataset.gesture) ? 0 : 0.5;
  const [x, y] = square(cursor ?? [0, 0]);
  const within = (value, most) => Math.min(Math.max(value, 0), most - 2 * inset) + inset;
  cursor = [within(x + across, size().width), within(y + down, size().height)];
  hint.textContent = `${tool().labels[0].textContent.trim()} at ${square(cursor)}`;
  reveal(port, ...square(cursor));
  if (stroke) extend(cursor);
}

port.addEventListener("keydown", (event) => {
  if (event.key === "Escape") stroke = null;
  else if (event.key in ARROWS) moveCursor(ARROWS[event.key]);
  else if (!["Enter", " "].includes(event.key)) return;
  else if (stroke) finish();
  else {
    moveCursor([0, 0]);
    stroke = [cursor];
  }
  event.preventDefault();
  show();
});

document.addEventListener("keydown", (event) => {
  const key = (event.ctrlKey || event.metaKey) && event.key.toLowerCase();
  if (!["y", "z"].includes(key) || event.target.matches("textarea, input:not([type=radio], [type=checkbox])")) return;
  event.preventDefault();
  post({ values: { action: key === "y" || event.shiftKey ? "redo" : "undo" } });
});

document.getElementById("history").addEventListener("submit", (event) => {
  event.preventDefault();
  post({ values: { action: event.submitter.value } });
});

// A battle or a copy would be made without the last strokes.
document.addEventListener("htmx:confirm", (event) => {
  if (!event.target.matches(".map-uses") || !unsent().length) return;
  event.preventDefault();
  say("Your last strokes have not reached the table yet. Try again in a moment.");
});

function explain() {
  hint.textContent = tool().dataset.hint;
  port.style.cursor = tool().dataset.gesture === "hand" ? "" : "crosshair";
}

palette.addEventListener("submit", (event) => event.preventDefault());
palette.addEventListener("change", ({ target }) => {
  if (target.closest(".any-monster select")) palette.elements.tool.value = "monster";
  explain();
});
for (const name of ["outbox", "htmx:afterSettle"]) document.addEventListener(name, show);
port.addEventListener("viewer:ready", () => (explain(), show()));
