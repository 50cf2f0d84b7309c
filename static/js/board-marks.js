// What is drawn on the map while someone chooses: reach, range, paths and the cursor. The unit is a square.

import { areAllies, find, tokenOf } from "./board-plans.js";
import { make } from "./dom.js";

export const element = (tag, className, textContent = "") => make(tag, { className, textContent });

export function shape(className, d, layer = find(".map-marks")) {
  const path = document.createElementNS("http://www.w3.org/2000/svg", "path");
  path.setAttribute("class", className);
  path.setAttribute("d", d);
  return layer.appendChild(path);
}

// Each is drawn a little inside its lines.
export function boxes(squares, size = 1, inset = 0.05) {
  const side = size - 2 * inset;
  return squares.map(([x, y]) => `M${x + inset} ${y + inset}h${side}v${side}h${-side}z`).join("");
}

// Something over the figures, on the square or squares that start at this one.
export function put(node, [x, y], size = 1) {
  for (const [name, value] of Object.entries({ x, y, size })) node.style.setProperty(`--${name}`, value);
  return find(".map-labels").appendChild(node);
}

export function badge(token, kind, text) {
  if (token) put(element("span", `mark ${kind}`), token.at, token.size).append(element("b", "", text));
}

export function clearMarks() {
  find(".map-marks").replaceChildren();
  for (const each of find(".map-labels").querySelectorAll(".mark")) each.remove();
}

export const risks = ({ provokes, hazards }) => provokes.length + hazards.length;

// Each square takes the colour of the safest way there.
export function drawReach(options) {
  const kinds = { safe: [], further: [], risky: [] };
  for (const { way, route } of options) kinds[risks(route) ? "risky" : way.extends ? "further" : "safe"].push(route.to);
  for (const [kind, squares] of Object.entries(kinds)) shape(`reach ${kind}`, boxes(squares));
}

export function drawGhost(token, square, text = "") {
  shape("goal", boxes([square], token.size));
  const ghost = put(element("span", "mark ghost"), square, token.size);
  ghost.append(token.actor.querySelector(".figure").cloneNode(), element("b", "", text));
}

export function drawRoute(route, token) {
  const line = `M${route.path.map((square) => square.map((each) => each + token.size / 2)).join("L")}`;
  shape("trail-edge", line);
  shape(risks(route) ? "trail risky" : "trail", line);
  drawGhost(token, route.to, route.cost);
  for (const who of route.provokes) badge(tokenOf(who), "threat", "!");
}

export function drawRange({ near, far, shape: kind }) {
  if (kind === "burst") return;
  shape("range far", far);
  shape("range", near);
}

// An area's squares, and everyone in it with their odds. Those of the user's own side stand out.
export function drawArea(squares, caught, user) {
  shape("area", boxes(squares, 1, 0.03));
  for (const [who, odds] of caught) {
    const token = tokenOf(who);
    const friend = areAllies(token, user);
    badge(token, friend ? "odds friend" : "odds", friend ? `!\u2009${odds}` : odds);
  }
}

export function drawDoor({ ends: [x1, y1, x2, y2] }) {
  shape("handle", `M${x1} ${y1}L${x2} ${y2}`);
}
