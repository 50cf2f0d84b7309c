// Short cuts in an adventure. Each only sends a form that is on the page, or scrolls to what is new.

import { ARROWS, on } from "./dom.js";
import { pointAt, reveal } from "./viewer.js";

const formFor = (action) => document.querySelector(`.tale [name=action][value=${action}]`)?.form;
const partyAt = () => document.querySelector(".exploring")?.dataset.at.split(",").map(Number);

function walk(square) {
  const form = formFor("walk");
  if (!form) return;
  form.elements.to.value = square.join(",");
  form.requestSubmit();
}

on("click", (event) => {
  const port = event.target.closest(".exploring .viewport");
  if (port) walk(pointAt(port, event).map(Math.floor));
  else if (event.target.closest(".speech") && event.detail === 1 && getSelection().isCollapsed) {
    formFor("next")?.requestSubmit();
  }
});

on("keydown", (event) => {
  const step = event.target.closest(".exploring .viewport") && ARROWS[event.key];
  if (!step || !formFor("walk")) return;
  event.preventDefault();
  walk(partyAt().map((each, at) => each + step[at]));
});

let followed = "";

function follow() {
  const port = document.querySelector(".exploring .viewport");
  const at = port?.style.length ? partyAt() : [];
  if (port && at.length && String(at) !== followed) reveal(port, ...at);
  followed = String(at);
}

on("htmx:afterSettle", follow);
on("viewer:ready", () => ((followed = ""), follow()));

let briefed = document.querySelector(".running-order")?.dataset.step;

// A new step's notes are at the top of the GM's tools, which may have been left scrolled down.
on("htmx:afterSettle", () => {
  const order = document.querySelector(".running-order");
  if (!order || order.dataset.step === briefed) return;
  briefed = order.dataset.step;
  const tools = order.closest(".panel");
  if (!tools.querySelector(":is(input, textarea):focus")) tools.scrollTo(0, 0);
});
