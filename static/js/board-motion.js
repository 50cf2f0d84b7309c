// Motion on a map: a walk along its path, an area's flash and a pointing finger. The view keeps up with them.

import { boxes, element, put, shape } from "./board-marks.js";
import { find, tokenOf, squaresIn } from "./board-plans.js";
import { lookOf } from "./sparks.js";
import { reveal } from "./viewer.js";

// In milliseconds.
const STEP = 110;
const LONGEST_WALK = 1100;
const FLASH = 700;
const POINTS = 5000;

export const walkTime = (path) => Math.min(squaresIn(path).length * STEP, LONGEST_WALK);

// Nobody's view is taken from them while they choose, or while each goes their own way.
const isChoosing = () => document.querySelector(".map-bar:not([hidden]), .command[open]");

function look(scene, squares) {
  const port = find(".viewport");
  if (!port || isChoosing() || document.querySelector("[data-roams]")) return;
  port.dispatchEvent(new Event("board:strayed", { bubbles: true }));
  const [left, top] = [port.scrollLeft, port.scrollTop];
  for (const square of squares) reveal(port, ...square);
  for (const { style } of scene.doubles.values()) {
    style.left = `${parseFloat(style.left) + left - port.scrollLeft}px`;
    style.top = `${parseFloat(style.top) + top - port.scrollTop}px`;
  }
}

// Whoever acts, and then whoever it lands on.
export function watch(scene, who, cues) {
  const target = cues.find((cue) => cue.who !== who)?.who;
  look(scene, [who, target].map(tokenOf).filter(Boolean).map((token) => token.at));
}

// The token already stands where its last move ends, so each step is drawn as an offset from there.
export function travel(scene, it, text) {
  const [token, path] = [tokenOf(it.who), squaresIn(text)];
  look(scene, [path[0], path.at(-1)]);
  if (!token || scene.calm) return;
  const side = token.actor.offsetWidth / token.size;
  const [x, y] = it.isDouble ? path[0] : token.at;
  const frames = path.map((square) => ({ translate: `${(square[0] - x) * side}px ${(square[1] - y) * side}px` }));
  scene.release("move", it.who);
  const options = { duration: walkTime(text), fill: "forwards", composite: it.isDouble ? "add" : "replace" };
  scene.move(it.holder, [frames[0], ...frames], options);
}

export function flash(scene, { text, element: name }) {
  const area = shape("flash", boxes(squaresIn(text), 1, 0), find(".map-flashes"));
  area.dataset.element = lookOf(name);
  scene.move(area, [{ opacity: 0 }, { opacity: 1, offset: 0.25 }, { opacity: 0 }], { duration: FLASH });
  setTimeout(() => area.remove(), FLASH - 20);
}

// It outlasts the scene, so that a tap elsewhere does not wipe it out.
export function ping({ who, text }) {
  const [square] = squaresIn(text);
  if (!isChoosing()) reveal(find(".viewport"), ...square);
  const finger = put(element("span", "ping"), square);
  finger.append(element("b", "", who));
  setTimeout(() => finger.remove(), POINTS);
}
