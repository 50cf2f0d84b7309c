// The GM's tools on the map. Each takes one or two taps, and shows what it would do before it does it.

import { send } from "./board-bar.js";
import { boxes, drawGhost, shape } from "./board-marks.js";
import { find, nameOf, tokenAt } from "./board-plans.js";

export const toolInHand = () => find(".map-tools[open] :checked[name=map-tool]")?.value;

const squareOf = (point) => point.map(Math.floor);
const deed = (label, values, primary = true) => ({ label, primary, run: () => send(values) });

function put([first, second]) {
  if (!first) return { words: "Tap anyone, and then where to put them. Or tap a square for the whole party." };
  const token = tokenAt(squareOf(first));
  const square = squareOf(second ?? first);
  if (!token) {
    shape("goal", boxes([square]));
    return { words: nameOf(square), deeds: [deed("Put the party here", { action: "gather", square: nameOf(square) })] };
  }
  shape("goal", boxes([token.at], token.size));
  if (!second) return { words: `Tap where to put ${token.name}.` };
  drawGhost(token, square);
  const values = { action: "set:place", who: token.id, square: nameOf(square) };
  return { words: `${token.name} to ${nameOf(square)}`, deeds: [deed("Put", values)] };
}

function paint([first, second]) {
  if (!first) return { words: "Tap a square, or two opposite corners." };
  const [[x1, y1], [x2, y2]] = [first, second ?? first].map(squareOf);
  const [left, top, right, bottom] = [Math.min(x1, x2), Math.min(y1, y2), Math.max(x1, x2) + 1, Math.max(y1, y2) + 1];
  shape("goal", `M${left} ${top}H${right}V${bottom}H${left}z`);
  const [mark] = find("[name=map-mark]").selectedOptions;
  const values = { action: "paint", mark: mark.value, square: nameOf([x1, y1]), corner: nameOf([x2, y2]) };
  return { words: `${mark.text}, ${right - left} × ${bottom - top}`, deeds: [deed("Paint", values)] };
}

const LINES = { wall: "Build the wall", door: "Add the door", nothing: "Remove" };

function build(what, points) {
  const [start, end] = points.map((point) => point.map(Math.round));
  if (start) shape("stake", `M${start}L${end ?? start}`);
  if (!end) return { words: start ? "Tap its other end." : "Tap one end, on a corner of the grid." };
  const values = { action: "build", what, square: nameOf(start), corner: nameOf(end) };
  return { words: `From ${nameOf(start)} to ${nameOf(end)}`, deeds: [deed(LINES[what], values)] };
}

// The taps that count, after one more. A third starts again, and so does a tap on another figure.
export function tapsAfter(taps, point) {
  if (toolInHand() !== "put") return taps.length === 1 ? [...taps, point] : [point];
  const [held, tapped] = [taps[0], point].map((each) => each && tokenAt(squareOf(each)));
  const another = tapped && tapped.id !== held?.id && !tapped.actor.matches(".down");
  return held && !another ? [taps[0], point] : [point];
}

// Draws the tool's preview, and gives what the bar says.
export function preview(taps) {
  const tool = toolInHand();
  return tool === "put" ? put(taps) : tool === "paint" ? paint(taps) : build(tool, taps);
}
