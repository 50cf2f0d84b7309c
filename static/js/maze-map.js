// A tap on a maze's map walks to a known square. Otherwise it picks the square, on the large map.

import { on } from "./dom.js";

const tools = () => document.querySelector(".maze-tools");
const enlarged = () => document.querySelector(".maze-enlarge");

// The floor that a note was begun on.
let depth = null;

function show() {
  const [x, y] = (tools()?.elements.to.value ?? "").split(",").map((each) => parseInt(each, 10));
  const mark = document.querySelector(".chart-picked");
  if (!mark) return;
  mark.classList.toggle("shown", y >= 0);
  mark.setAttribute("transform", `translate(${x || 0} ${y || 0})`);
  for (const note of document.querySelectorAll(".maze-notes > li")) {
    note.classList.toggle("picked", note.dataset.square === `${x},${y}`);
  }
}

function pick(square) {
  tools().elements.to.value = square;
  depth = tools().elements.depth.value;
  show();
}

// Ground is drawn as lines along the tops of its rows.
function isKnown([x, y]) {
  const paths = [...document.querySelectorAll(".chart-ground.known")];
  const runs = paths.flatMap((path) => [...path.getAttribute("d").matchAll(/M(\d+) (\d+)h(\d+)/g)]);
  return runs.some(([, left, row, length]) => +row === y && x >= +left && x < +left + +length);
}

function squareAt({ clientX, clientY }) {
  const onChart = document.querySelector(".chart-near").getScreenCTM().inverse();
  const { x, y } = new DOMPoint(clientX, clientY).matrixTransform(onChart);
  return [Math.floor(x), Math.floor(y)];
}

on("click", (event) => {
  const note = event.target.closest(".maze-notes > li");
  if (!tools() || !(note || event.target.closest(".maze-chart"))) return;
  if (note) return pick(note.dataset.square);
  const square = squareAt(event);
  const walk = tools().querySelector("[value=walk]");
  const here = String(square) === document.querySelector(".maze-map").dataset.at;
  pick(String(square));
  if (walk && !enlarged().open && !here && isKnown(square)) walk.click();
  else enlarged().open = true;
});

on(
  "toggle",
  ({ target }) => {
    if (target !== enlarged() || !tools()) return;
    if (!target.open) tools().reset();
    else if (!tools().elements.to.value) pick(target.closest(".maze-map").dataset.at);
    show();
  },
  true,
);

on("input", ({ target }) => target.form?.matches(".maze-tools") && show());
on("htmx:afterSettle", show);

on("htmx:configRequest", ({ detail }) => {
  if (!detail.elt.matches(".maze-tools")) return;
  if (detail.formData.get("action") === "note") detail.formData.set("depth", depth ?? detail.formData.get("depth"));
  else if (detail.formData.get("action") === "walk") enlarged().open = false;
});
