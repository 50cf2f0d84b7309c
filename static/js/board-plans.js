// What the page says of the map: who stands where, and what the server has worked out that they
// could do. See fftable/table/map_plans.py. No rule of the game is here.

import { isShown } from "./commands.js";
import { all } from "./dom.js";

export const find = (selector) => document.querySelector(`.battle-map ${selector}`);
export const nameOf = (square) => square.join(",");
export const squaresIn = (text) => (text ? text.split(" ").map((each) => each.split(",").map(Number)) : []);

export function mapSize() {
  const { width, height } = find(".ground").viewBox.baseVal;
  return [width, height];
}

export function tokens() {
  return all(".battle-map .map-token").map((element) => {
    const { key, x, y, size } = element.dataset;
    const actor = element.querySelector(".actor");
    const name = all(".plate > :is(span, b)", actor).map((part) => part.textContent).join(" ");
    return { id: key, at: [Number(x), Number(y)], size: Number(size), name, actor };
  });
}

export const tokenOf = (who) => tokens().find((each) => each.id === who);

export const areAllies = (one, other) => one?.actor.matches(".hero") === other?.actor.matches(".hero");

// Whoever stands there, before anyone who lies there.
export function tokenAt([x, y]) {
  const there = tokens().filter(({ at, size }) => x >= at[0] && x < at[0] + size && y >= at[1] && y < at[1] + size);
  return there.find((each) => !each.actor.matches(".down")) ?? there[0];
}

function route(start, provokes, hazards, text) {
  const [steps, cost] = text.split("/");
  const path = [start];
  for (const [key, leap] of steps.matchAll(/\((.*?)\)|\d/g)) {
    const [x, y] = path.at(-1);
    path.push(leap ? squaresIn(leap)[0] : [x + ((key - 1) % 3) - 1, y + Math.floor((key - 1) / 3) - 1]);
  }
  return { path, to: path.at(-1), cost: Number(cost ?? path.length - 1), provokes, hazards };
}

export const routesIn = (groups, foes) =>
  groups.flatMap(([start, provoked, hazards, texts]) =>
    texts.split(" ").map((it) => route(start, provoked.map((at) => foes[at]), hazards, it)),
  );

const unpacked = new WeakMap();

function unpack(element) {
  const { key: who, digest, plan } = element.dataset;
  if (unpacked.get(element)?.digest !== digest) {
    const { ways, ...rest } = JSON.parse(plan);
    const whole = ways.map((way) => ({ ...way, who, routes: routesIn(way.routes, rest.foes) }));
    unpacked.set(element, { ...rest, who, digest, ways: whole });
  }
  return unpacked.get(element);
}

export const turnOf = (who) => all(".turn").find((each) => each.dataset.key === who);

// That of the turn in sight comes first.
export function plans() {
  const inSight = (plan) => Number(Boolean(turnOf(plan.who)?.querySelector(".turn-body").offsetParent));
  return all(".battle-map [data-plan]").map(unpack).sort((one, other) => inSight(other) - inSight(one));
}

// The form that is open, with its range or its ways of moving, if it has any.
export function openOffer() {
  const offer = all(".offer[open]").find(isShown);
  if (!offer) return null;
  const form = offer.closest("form");
  const [who, action] = ["who", "action"].map((name) => form.elements[name]?.value);
  const plan = plans().find((each) => each.who === who);
  const way = plan?.ways.find((each) => each.action === action);
  return { offer, form, who, way, plan, range: plan?.ranges.find((each) => each.actions.includes(action)) };
}

function gap([x, y], [x1, y1, x2, y2]) {
  const [across, down] = [x2 - x1, y2 - y1];
  const share = Math.min(Math.max(((x - x1) * across + (y - y1) * down) / (across ** 2 + down ** 2), 0), 1);
  return Math.hypot(x1 + share * across - x, y1 + share * down - y);
}

export const doors = () =>
  JSON.parse(find(".map-ground").dataset.doors).map(([name, ends, open]) => ({ name, ends, open }));

// Those that a tap at this point may have meant, the nearest first.
export function doorsNear(point) {
  const measured = doors().map((door) => ({ ...door, gap: gap(point, door.ends) }));
  return measured.filter((door) => door.gap <= 0.55).sort((one, other) => one.gap - other.gap);
}

// All that is on a square, in words.
export function described([x, y]) {
  const { rows: runs, words } = find(".map-ground").dataset;
  const rows = runs.replace(/(\D)(\d+)/g, (run, mark, count) => mark.repeat(count));
  const zones = all(".battle-map .zone").filter((zone) => zone.isPointInFill(new DOMPoint(x + 0.5, y + 0.5)));
  const parts = [
    tokenAt([x, y])?.name,
    JSON.parse(words)[rows.split(" ")[y][x]],
    ...doorsNear([x + 0.5, y + 0.5]).map((door) => (door.open ? "an open door" : "a shut door")),
    ...zones.map((zone) => zone.dataset.words),
  ];
  return `${nameOf([x, y])}: ${parts.filter(Boolean).join(", ")}`;
}
