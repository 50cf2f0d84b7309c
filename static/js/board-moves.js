// What a tap on a square offers: each way of getting there, the door beside it, and pointing at it.

import { pointAtSquare, send } from "./board-bar.js";
import { boxes, drawGhost, drawReach, drawRoute, risks, shape } from "./board-marks.js";
import { described, doorsNear, find, nameOf, tokenAt, tokenOf, plans } from "./board-plans.js";

// A tap this near to a door is on it, and not on the square.
const ON_THE_DOOR = 0.3;

const list = new Intl.ListFormat("en-GB");
const squares = (count) => `${count} square${count === 1 ? "" : "s"}`;

// By square, with the safest way first.
function optionsOf(ways) {
  const options = ways.flatMap((way) => way.routes.map((route) => ({ way, route })));
  options.sort((one, other) => risks(one.route) - risks(other.route));
  const bySquare = new Map(options.map(({ route }) => [nameOf(route.to), []]));
  for (const option of options) bySquare.get(nameOf(option.route.to)).push(option);
  return bySquare;
}

export function showReach(ways) {
  drawReach([...optionsOf(ways).values()].map(([best]) => best));
}

function warningOf({ provokes, hazards }) {
  const foes = provokes.map((who) => tokenOf(who)?.name ?? "a foe");
  return [foes.length && `Provokes ${list.format(foes)}.`, hazards.length && `Through ${list.format(hazards)}.`]
    .filter(Boolean)
    .join(" ");
}

// A big creature's place is its top left square, so a tap may be on any of the four or nine.
function optionsAt(ways, [x, y]) {
  const [options, size] = [optionsOf(ways), tokenOf(ways[0]?.mover)?.size ?? 1];
  const corners = Array.from({ length: size ** 2 }, (_, at) => [x - (at % size), y - Math.floor(at / size)]);
  return corners.map((corner) => options.get(nameOf(corner))).find(Boolean) ?? [];
}

const verbOf = ({ granted, mover, who, verb }) => (granted && mover === who ? `Free ${verb.toLowerCase()}` : verb);
const going = (way, square) => () => send({ action: way.action, who: way.who, square: nameOf(square) });

function moves(ways, square) {
  const free = ways.find((way) => way.free);
  if (free && tokenOf(free.mover)) {
    drawGhost(tokenOf(free.mover), square);
    const words = `${tokenOf(free.mover).name} to ${described(square)}`;
    return { words, deeds: [{ label: free.verb, run: going(free, square) }] };
  }
  const options = optionsAt(ways, square);
  if (!options.length) return { deeds: [] };
  const [{ way, route }] = options;
  const token = tokenOf(way.mover);
  if (token) drawRoute(route, token);
  const deeds = options.map((it) => ({
    label: verbOf(it.way),
    warning: it.route !== route && risks(it.route) ? "risky" : "",
    run: going(it.way, it.route.to),
  }));
  const words = `${token?.name ?? "It"} to ${nameOf(route.to)}: ${squares(route.cost)}.`;
  return { words, warning: warningOf(route) || way.note, deeds };
}

// A hero beside it works it, or else the GM.
function doorDeed(door, who) {
  const label = door.open ? "Shut the door" : "Open the door";
  const able = plans().filter((plan) => plan.doors[door.name] === "");
  const plan = able.find((each) => each.who === who) ?? able[0];
  if (!plan && !find(".map-tools")) return null;
  return { label, run: () => send({ action: "door", who: plan?.who ?? "", door: door.name }) };
}

function whyShut(door) {
  const closed = plans().map((plan) => plan.doors[door.name]).find(Boolean);
  return closed ?? "To work a door, stand beside it on your turn. It takes a minor action.";
}

// Draws what a tap at this point would do, and gives what the bar says.
export function offerAt(point, ways) {
  const square = point.map(Math.floor);
  const [door] = doorsNear(point);
  const swing = door && doorDeed(door, ways[0]?.who);
  const onDoor = door?.gap <= ON_THE_DOOR;
  const standing = tokenAt(square)?.actor.matches(":not(.down)");
  const { words, warning, deeds } = standing || (swing && onDoor) ? { deeds: [] } : moves(ways, square);
  if (!deeds.length && !(swing && onDoor)) shape("goal", boxes([square]));
  const useful = [...deeds, swing].filter(Boolean).map((deed, at) => ({ ...deed, primary: !at }));
  const pointing = { label: "Point", run: () => pointAtSquare(nameOf(square)) };
  return {
    words: words ?? described(square),
    warning: warning || (onDoor && !useful.length ? whyShut(door) : ""),
    deeds: [...useful, pointing],
  };
}
