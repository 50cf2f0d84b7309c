// Steering in a maze. A key, a tap on the view or a swipe presses one of the pad's buttons, and
// taps.js sends the presses one at a time.

import { on } from "./dom.js";
import "./maze-map.js";
import { play } from "./maze-motion.js";

const KEYS = {
  ArrowUp: "forward", ArrowDown: "back", ArrowLeft: "left", ArrowRight: "right",
  KeyW: "forward", KeyS: "back", KeyA: "left", KeyD: "right", KeyX: "around",
};
const SWIPE = 30;

const button = (move) => document.querySelector(`.maze-pad [value=${move}]`);
const inSight = (element) => element && getComputedStyle(element).visibility === "visible";

on("keydown", (event) => {
  const { target, code } = event;
  if (event.ctrlKey || event.metaKey || event.altKey) return;
  if (code === "Escape") document.querySelector("[name=maze-menu][open]")?.removeAttribute("open");
  if (target.closest("input, textarea, select, dialog, .wings, .chatter, .maze-menu[open] > div")) return;
  if (code === "KeyM") document.querySelector(".maze-enlarge > summary")?.click();
  const pressed = KEYS[code] && button(KEYS[code]);
  if (!inSight(pressed)) return;
  event.preventDefault();
  // A key that is held down stores up no steps.
  if (!(event.repeat && pressed.form.matches(".htmx-request"))) pressed.click();
});

// As with the arrows, a swipe to the left turns left.
function swiped(across, down) {
  if (Math.abs(across) > Math.abs(down)) return across < 0 ? "left" : "right";
  return down < 0 ? "forward" : "back";
}

function tapped(stage, { clientX }) {
  const { left, width } = stage.getBoundingClientRect();
  const share = (clientX - left) / width;
  return share < 0.27 ? "left" : share > 0.73 ? "right" : "forward";
}

let start = null;

on("pointerdown", (event) => {
  const onView = event.target.closest(".maze-stage") && !event.target.closest("button, details");
  start = onView && event.isPrimary && event.button === 0 ? event : null;
});

on("pointerup", (event) => {
  const stage = document.querySelector(".maze-stage");
  if (!start || !stage) return;
  const [across, down] = [event.clientX - start.clientX, event.clientY - start.clientY];
  start = null;
  button(Math.hypot(across, down) > SWIPE ? swiped(across, down) : tapped(stage, event))?.click();
});

// A wall that the page knows of needs no answer from the table.
on(
  "submit",
  (event) => {
    const barred = document.querySelector(".maze-stage")?.dataset.barred.split(" ");
    if (!event.target.matches(".maze-pad") || !barred.includes(event.submitter.value)) return;
    event.preventDefault();
    event.stopPropagation();
    play("bump");
  },
  true,
);

// What was chosen from a menu is seen in the view, which the menu covers.
on("htmx:afterRequest", ({ detail }) => {
  // The event's own element is another if the answer took the form away.
  const sender = detail.requestConfig.elt;
  const menu = detail.xhr.status === 200 && sender.matches("form") && document.querySelector(".maze-menu[open]");
  if (menu && !sender.closest(".tale")) menu.open = false;
});
