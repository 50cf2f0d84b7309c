// Playing on the map, by tap and by keyboard. All that is drawn follows from the page and from
// `choice`, and is drawn afresh after every tap and every update.

import { showBar, showButtons, speak } from "./board-bar.js";
import { badge, boxes, clearMarks, drawArea, drawDoor, drawRange, drawRoute, shape } from "./board-marks.js";
import { offerAt, showReach } from "./board-moves.js";
import * as map from "./board-plans.js";
import { preview, tapsAfter, toolInHand } from "./board-tools.js";
import { close, fetchesAttacks, formFor, openCommand, openForm } from "./commands.js";
import { ARROWS, all, on } from "./dom.js";
import { pointAt, reveal } from "./viewer.js";

const { areAllies, find, nameOf, openOffer, tokenAt, tokenOf, plans, squaresIn } = map;

// `who` is to move, `only` in the way with that key. `taps` are points. `aside` is a figure that
// was tapped, which is `unreached` if it is a foe.
const NOTHING = { who: "", only: "", taps: [], aside: "", unreached: false };
let choice = NOTHING;
let cursor = null;
let bar = {};

function choose(next) {
  choice = { ...NOTHING, ...next };
  draw();
  const confirm = cursor && bar.deeds?.[0].primary && `Enter: ${bar.deeds[0].label}.`;
  if (bar.words) speak([bar.words, bar.warning, confirm].filter(Boolean).join(" "));
}

const cancel = () => choose({});

// With nobody chosen, a tap on a square is for the turn in sight.
function waysFor({ who, only }) {
  const { ways = [] } = plans().find((plan) => !who || plan.who === who) ?? {};
  const named = ways.find((way) => way.action === only);
  if (named) return ways.filter((way) => way === named || way.action === named.extends);
  return ways.filter((way) => way.mover === way.who);
}

function drawOffer({ offer, form, who, way, plan, range }) {
  const ticked = all(":checked:is([name=to], [name=targets])", form).map((each) => each.value);
  const ways = way ? waysFor({ who, only: way.action }) : [];
  const named = form.elements.square?.value || ticked[0];
  const approach = range?.approaches[ticked[0]];
  const routes = approach ? map.routesIn(approach, plan.foes) : ways.flatMap((each) => each.routes);
  const route = routes.findLast((each) => approach || nameOf(each.to) === named);
  const token = tokenOf(way?.mover ?? who);
  showReach(ways);
  if (range && !approach) drawRange(range);
  if (range) drawArea(squaresIn(offer.dataset.marks), JSON.parse(offer.dataset.caught ?? "[]"), token);
  if (route && token) drawRoute(route, token);
  else if (form.elements.square && /^\d+,\d+$/.test(named)) shape("goal", boxes(squaresIn(named)));
}

const about = (token) => ({ label: "About", run: () => (cancel(), follow(token.actor)) });

function drawChoice() {
  const [ways, [point], aside] = [waysFor(choice), choice.taps, tokenOf(choice.aside)];
  const beside = plans().flatMap((plan) => Object.keys(plan.doors));
  map.doors().filter((door) => beside.includes(door.name)).forEach(drawDoor);
  const provokers = new Set(all("[data-command=React] [name=targets]:enabled").map((each) => each.dataset.aims));
  if (!point) for (const who of provokers) badge(tokenOf(who), "threat", "React");
  if (choice.who || openCommand()?.dataset.command === "Move") showReach(ways);
  if (aside && point) {
    const { words, deeds } = offerAt(point, ways);
    const own = aside.id === choice.who && ways.length;
    const warning = choice.unreached ? "No attack reaches it just now." : "";
    const more = plans().length ? [about(aside)] : [];
    return { words: own ? `${aside.name}: tap where to go.` : words, warning, deeds: [...deeds, ...more] };
  }
  if (point) return offerAt(point, ways);
  return choice.only && ways.length ? { words: `${ways.at(-1).name}: tap a square.` } : {};
}

// A move that an effect has granted is easily missed, so it has a button on the map.
function drawChips(shown) {
  const granted = plans().flatMap((plan) => plan.ways.filter((way) => way.granted && way.routes.length));
  const chip = ({ name, who, action }) => ({ label: name, run: () => choose({ who, only: action }) });
  showButtons(find(".map-chips"), shown ? granted.map(chip) : []);
}

function draw() {
  if (!find(".map-bar")) return;
  clearMarks();
  const open = openOffer();
  if (toolInHand()) bar = preview(choice.taps);
  else if (open && (open.way || open.range || open.form.elements.square)) bar = drawOffer(open) ?? {};
  else bar = drawChoice();
  showBar(bar, toolInHand() && !choice.taps.length ? () => (find(".map-tools").open = false) : cancel);
  drawChips(!bar.words && !open);
  if (cursor) shape("cursor", boxes([cursor], 1, 0.02));
}

// The link of a figure leads to its card, or ticks it as a target.
let following = false;
function follow(link) {
  following = true;
  link.click();
  following = false;
}

// A reaction comes first, for an ally too. Then what was last used, then any attack that gets there.
function attack(token, point) {
  for (const turn of plans().map((plan) => map.turnOf(plan.who))) {
    const isAlly = areAllies(tokenOf(turn.dataset.key), token);
    const within = (name) => all(`[data-command=${name}] form`, turn);
    const attacks = isAlly ? [] : [...all("[data-opens]", turn).map(formFor).filter(Boolean), ...within("Attack")];
    const forms = [...within("React"), ...attacks];
    const aims = forms.flatMap((form) => all(`[name=targets][data-aims="${CSS.escape(token.id)}"]:enabled`, form));
    const tapAgain = (command) => (close(command), tapFigure(token, point));
    if (!isAlly && !aims[0]?.closest("[data-command=React]") && fetchesAttacks(turn, tapAgain)) return true;
    if (!aims.length) continue;
    turn.querySelector("[name=turn]").checked = true;
    openForm(aims[0].form);
    if (!aims[0].checked) aims[0].click();
    aims[0].closest("label").scrollIntoView({ block: "nearest" });
    if (cursor) aims[0].form.querySelector(".primary").focus();
    return true;
  }
  return false;
}

// The server says whom an area catches.
const askAgain = (form) => form.elements.square.dispatchEvent(new Event("change", { bubbles: true }));

function aim({ form }, square) {
  const caught = form.querySelector(`[open] > * > * > [name=caught][value="${CSS.escape(tokenAt(square)?.id)}"]`);
  if (caught) return caught.click();
  for (const each of all("[name=to]", form)) each.checked = false;
  form.elements.square.value = nameOf(square);
  askAgain(form);
  form.querySelector(".fields").scrollTo(0, 0);
}

// One that cannot be chosen shows its reason, and the GM is shown how to overrule it.
function target({ form }, token) {
  if ("lit" in token.actor.dataset) return follow(token.actor);
  const closed = form.querySelector(`[data-aims="${CSS.escape(token.id)}"]`);
  const ruling = closed && form.querySelector("[name=ticks][value=in-range]");
  if (ruling) ruling.closest("details").open = true;
  (ruling ?? closed)?.closest("label").scrollIntoView({ block: "nearest" });
}

function tapFigure(token, point) {
  const own = plans().find((plan) => plan.who === token.id);
  const isActing = own && plans()[0] === own;
  if (!isActing && !document.querySelector("[data-roams]") && attack(token, point)) return cancel();
  if (own) map.turnOf(own.who).querySelector("[name=turn]").checked = true;
  if (!plans().length) follow(token.actor);
  const who = own ? token.id : plans()[0]?.who;
  choose({ who, taps: [point], aside: token.id, unreached: Boolean(tokenOf(who)) && !areAllies(tokenOf(who), token) });
}

function tap(point, byKey) {
  const [open, square] = [openOffer(), point.map(Math.floor)];
  const token = tokenAt(square);
  const confirms = byKey && bar.deeds?.[0].primary && nameOf(choice.taps.at(-1).map(Math.floor)) === nameOf(square);
  if (confirms) return bar.deeds[0].run();
  if (toolInHand()) return choose({ taps: tapsAfter(choice.taps, point) });
  if (open?.form.elements.square && !open.way && !open.form.elements.corner) return aim(open, square);
  if (open?.offer.querySelector("[data-aims]") && !open.way && token) return target(open, token);
  const moving = open?.way ? { who: open.who, only: open.way.action } : { who: choice.who, only: choice.only };
  if (openCommand()) close(openCommand());
  if (token?.actor.matches(":not(.down)") && !(moving.only && moving.who)) tapFigure(token, point);
  else choose({ ...moving, taps: [point], aside: token?.id });
}

function clicked(event) {
  const port = event.target.closest?.(".battle-map .viewport");
  if (!port || following || event.defaultPrevented || !find(".map-bar")) return;
  event.preventDefault();
  event.stopPropagation();
  const point = pointAt(port, event);
  cursor = null;
  if (map.mapSize().every((most, at) => point[at] >= 0 && point[at] < most)) tap(point);
  else cancel();
}

const inFocus = () => tokenOf(plans()[0]?.who) ?? map.tokens().find((each) => each.actor.matches(".acting"));

function pressed(event) {
  const { key, target: port } = event;
  if (key === "Escape" && find(".map-bar")) cancel();
  if (!port.matches(".battle-map .viewport") || !find(".map-bar")) return;
  if (!ARROWS[key] && key !== "Enter" && key !== " ") return;
  event.preventDefault();
  cursor ??= (inFocus() ?? map.tokens()[0])?.at ?? [0, 0];
  // A wall's end is the top left corner of the cursor's square.
  const within = toolInHand() ? 0.49 : 0.5;
  if (!ARROWS[key]) return tap(cursor.map((each) => each + within), true);
  cursor = map.mapSize().map((most, at) => Math.min(Math.max(cursor[at] + ARROWS[key][at], 0), most - 1));
  reveal(port, ...cursor);
  draw();
  speak(map.described(cursor));
}

// A form names one square, whether from its list or typed.
function changed({ target: field }) {
  if (field.name === "to" && field.form.elements.square) {
    field.form.elements.square.value = "";
    for (const other of all("[name=to]", field.form)) other.checked &&= other === field;
  }
  if (["map-tool", "turn"].includes(field.name)) choice = NOTHING;
  if (field.name === "turn") followTurn();
  draw();
}

let followed = "";

// The view goes to whoever acts, once the blows have been played. While the party explores,
// someone who plays none of it stays with whoever last walked.
function followTurn() {
  const heroes = map.tokens().filter((each) => each.actor.matches(".hero"));
  if (followed && !plans().length && heroes.filter((each) => each.actor.matches(".acting")).length > 1) return;
  const token = inFocus() ?? heroes[0];
  const now = token && `${token.id} ${token.at}`;
  if (!token || now === followed || document.querySelector(".sparks") || !find(".viewport").style.length) return;
  followed = now;
  reveal(find(".viewport"), ...token.at, 2);
}

function done({ detail }) {
  if (detail.xhr.status === 200 && detail.requestConfig?.elt.matches(".battle-map form, .turn form")) choice = NOTHING;
}

function toggled({ target: fold }) {
  if (fold.matches(".map-tools, .command[open]")) choice = NOTHING;
  const aimed = fold.matches("[data-forecast][open]") && fold.querySelector("[name=square]");
  if (aimed?.value) askAgain(aimed.form);
  draw();
}

let lastBeat;

// A bar with nothing to confirm gives way to what has just happened.
function updated() {
  const beat = all("[data-beat]").at(-1)?.dataset.beat;
  const isIdle = !toolInHand() && !bar.deeds?.[0].primary && !waysFor(choice).length;
  if (beat !== lastBeat && isIdle) choice = NOTHING;
  lastBeat = beat;
  draw();
  followTurn();
}

addEventListener("click", clicked, true);
on("keydown", pressed);
on("change", changed, true);
on("toggle", toggled, true);
on("htmx:beforeSwap", done);
on("htmx:afterSettle", updated);
on("viewer:ready", () => ((followed = ""), updated()));
on("board:strayed", () => (followed = "elsewhere"));
on("played", followTurn);
