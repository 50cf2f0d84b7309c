// Comforts for the adventure editor. Every form works without them.

import { pointAt } from "./viewer.js";

const form = document.querySelector("form.writing");
const SQUARES = ".square-box input, .squares-box input";

// A chart that is wider than its window begins with the first step, or the linked one, in view.
function showStart() {
  const chart = document.querySelector(".story-chart");
  const step = chart?.querySelector(":target") ?? chart?.querySelector("a");
  if (!step) return;
  const [inner, outer] = [step, chart].map((each) => each.getBoundingClientRect());
  chart.scrollLeft += inner.left - outer.left - (outer.width - inner.width) / 2;
}

function unfold(element) {
  for (let fold = element.closest("details"); fold; fold = fold.parentElement.closest("details")) fold.open = true;
}

// uploads.js has put the key into a choice that was waiting for it.
function showUploaded(choice) {
  const label = choice.closest("label");
  const picture = label.querySelector("img") ?? label.insertBefore(new Image(), label.lastElementChild);
  const src = label.dataset.address.replace(/pic-0+/, choice.value);
  Object.assign(picture, { className: "backdrop", alt: "", src });
  label.hidden = false;
  choice.checked = true;
  label.scrollIntoView({ block: "nearest" });
}

// The box that was last used takes the square. In a dungeon, the next tap begins another row.
let aimed;
function takeSquare(viewport, event) {
  const [x, y] = pointAt(viewport, event).map(Math.floor);
  const boxes = [...form.querySelectorAll(SQUARES)];
  const unfinished = (box) => box.closest(".spare[open]") && !box.closest(".spare").querySelector("select").value;
  const box = aimed ?? boxes.find((each) => !each.value || unfinished(each));
  if (!box) return;
  const several = box.closest(".squares-box");
  box.value = `${several && box.value ? `${box.value}; ` : ""}${x},${y}`;
  aimed = several ? box : null;
  unfold(box);
  box.dispatchEvent(new Event("input", { bubbles: true }));
  const mark = viewport.querySelector(".tapped");
  for (const [name, value] of Object.entries({ x, y, width: 1, height: 1 })) mark.setAttribute(name, value);
}

function watch() {
  let unsaved = form.hasAttribute("data-unsaved");
  form.addEventListener("input", ({ target }) => {
    unsaved = true;
    if (target.id.startsWith("uploaded-")) showUploaded(target);
  });
  // A search box keeps its typing from the form.
  form.addEventListener("keyup", ({ target, key }) => (unsaved ||= target.role === "combobox" && key.length === 1));
  form.addEventListener("submit", () => (unsaved = false));
  addEventListener("beforeunload", (event) => unsaved && event.preventDefault());
  form.addEventListener("focusin", ({ target }) => target.matches(SQUARES) && (aimed = target));
  form.addEventListener("click", (event) => {
    if (event.target.closest(".map-layers")) takeSquare(event.target.closest(".viewport"), event);
  });
  if (unsaved) form.querySelector(".fault")?.scrollIntoView({ block: "center" });
}

showStart();
if (form) watch();
