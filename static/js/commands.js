// The battle's command menu, and choosing targets on the stage. The forms say everything:
// a choice with `data-aims` lights those combatants, and a tap on one of them ticks the choice.

import { all, on } from "./dom.js";

export const isShown = (element) => element.offsetParent && getComputedStyle(element).visibility === "visible";

export const openCommand = () => all(".command[open] > .listing").find(isShown)?.parentElement;

// Those of the open form that can be chosen. A card's tools come before the commands under it.
// A form that takes a square is aimed at the map instead: see board.js.
function targets() {
  const within = document.querySelector("#inspected:has(.offer[open] [data-aims])") ?? openCommand();
  return within ? all(".offer[open]:not(:has([name=square])) [data-aims]:enabled", within) : [];
}

function choicesFor(figure, choices) {
  const ids = figure.dataset.who.split(" ");
  return choices.filter((choice) => choice.dataset.aims.split(" ").some((id) => ids.includes(id)));
}

function light() {
  const choices = targets();
  document.querySelector("[data-stage]")?.toggleAttribute("data-aiming", choices.length > 0);
  for (const figure of all("[data-stage] [data-who]")) {
    const own = choicesFor(figure, choices);
    const picked = own.find((choice) => choice.checked);
    figure.toggleAttribute("data-picked", Boolean(picked));
    if (own.length) figure.dataset.lit = (picked ?? own[0]).dataset.chance ?? "";
    else delete figure.dataset.lit;
  }
}

// Where several choices aim at one figure, each tap takes the next.
function pick(figure) {
  const own = choicesFor(figure, targets());
  const next = own[(own.findIndex((choice) => choice.checked) + 1) % own.length];
  next?.click();
  next?.closest("label").scrollIntoView({ block: "nearest" });
}

// An attack is ready to aim as soon as its command is chosen, and so is a command's only entry.
function ready(command) {
  const offers = all(".offer:not(.closed)", command);
  const first = offers.find((offer) => offer.matches("details"));
  const obvious = command.dataset.command === "Attack" || offers.length === 1;
  if (first && obvious && !command.querySelector(".offer[open]")) first.open = true;
}

export function close(command) {
  const hadFocus = command.contains(document.activeElement);
  for (const each of [...all(".offer[open]", command), command]) each.open = false;
  if (hadFocus) command.querySelector("summary").focus();
}

export function openForm(form) {
  form.closest(".command").open = form.querySelector(".offer").open = true;
}

export const formFor = (link) => all("form", link.closest(".turn")).find((it) => it.dataset.key === link.dataset.opens);

let awaited = null;

// In a crowd a turn's attacks are fetched when first wanted. If so, `then` is done on their arrival.
export function fetchesAttacks(turn, then) {
  const command = turn.querySelector("[data-command=Attack][data-unsent]");
  if (!command) return false;
  turn.querySelector("[name=turn]").checked = command.open = true;
  awaited = { command, then };
  return true;
}

function arrived() {
  if (!awaited || awaited.command.matches("[data-unsent]")) return;
  const { command, then } = awaited;
  awaited = null;
  if (command.open) then(command);
}

function openAgain(link) {
  if (!formFor(link)) return fetchesAttacks(link.closest(".turn"), () => openAgain(link));
  openForm(formFor(link));
  formFor(link).closest(".command").querySelector("summary").focus();
}

function tapped(event) {
  const figure = event.target.closest("[data-aiming] [data-who]");
  const again = event.target.closest("[data-opens]");
  if (event.defaultPrevented || (!figure && !again)) return;
  event.preventDefault();
  event.stopPropagation();
  if (figure) pick(figure);
  else openAgain(again);
}

function toggled({ target }) {
  if (target.matches(".command")) target.open ? ready(target) : close(target);
  const [only, ...others] = target.matches(".offer[open]") ? all("[type=radio][data-aims]:enabled", target) : [];
  if (only && !others.length) only.checked = true;
  light();
}

let shownCard;
let unsent = [];

function updated() {
  arrived();
  for (const command of unsent) if (command.open) ready(command);
  unsent = all(".command[data-unsent]");
  const card = document.querySelector("#inspected .row-detail")?.dataset.key;
  if (card && card !== shownCard) document.querySelector("#inspected h2").focus();
  if (shownCard && !card) all("#field .row").find((row) => row.dataset.key === shownCard)?.querySelector("a").focus();
  shownCard = card;
  light();
}

on("click", tapped, true);
on("toggle", toggled, true);
on("change", light);
on("htmx:afterSettle", updated);

// Once a command is carried out, the menu starts again from the top.
on("htmx:beforeSwap", ({ detail }) => {
  const form = detail.requestConfig?.elt;
  if (detail.xhr.status !== 200 || !form?.matches(".turn form")) return;
  if (form.closest(".command")) close(form.closest(".command"));
  if (form.closest(".onwards")) form.closest(".turn").querySelector("[name=turn]").checked = false;
});

on("keydown", ({ key }) => {
  if (key !== "Escape") return;
  const [closer, command] = [document.querySelector("[data-closes]"), openCommand()];
  if (closer) closer.click();
  else if (command) close(command);
});

updated();

// On a slow line, a command can be opened before this script has arrived.
all(".command[open]").forEach(ready);
light();
