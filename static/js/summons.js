// Keeps the bar that calls its reader to a table, and the tab's title, up to date. It polls, because a
// stream in every tab would use up the six connections that a browser allows to one host.

import { ask } from "./requests.js";

const bar = document.getElementById("summons");
// How many beats pass between polls. A page that nobody has touched for hours is not being played at.
const BEATS = { wanted: 1, atTable: 7, idle: 20 };
const IDLE = 3 * 60 * 60 * 1000;
const CALL = /^(Your move|Roll a check|A whisper) · /;

let touched = Date.now();
let beat = 0;
let asking = false;
// The title as this script last set it. Any other is the table's own, which its stream keeps true.
let ownTitle = null;

function retitle() {
  const call = bar.querySelector("b")?.textContent;
  const streamed = bar.dataset.besides && !document.hidden;
  const plain = document.title.replace(CALL, "").replace(CALL, "");
  if (call) document.title = `${call} · ${plain}`;
  else if (!streamed || ownTitle === document.title) document.title = plain;
  ownTitle = call ? document.title : null;
}

async function poll() {
  if (asking) return;
  asking = true;
  // While a table's tab is hidden its stream is closed, so the poll speaks for that table too.
  const { hidden } = document;
  const [status, html] = await ask(`${bar.dataset.url}?besides=${hidden ? "" : bar.dataset.besides}`);
  asking = false;
  if (hidden !== document.hidden) return poll();
  if (status !== 200) return;
  const fresh = new DOMParser().parseFromString(html, "text/html").getElementById("summons");
  if (fresh && fresh.innerHTML !== bar.innerHTML) bar.replaceChildren(...fresh.childNodes);
  retitle();
}

function every() {
  if (Date.now() - touched > IDLE) return BEATS.idle;
  return bar.dataset.besides && !document.hidden ? BEATS.atTable : BEATS.wanted;
}

if (bar) {
  new Worker(bar.dataset.metronome).onmessage = () => ++beat % every() || poll();
  document.addEventListener("visibilitychange", () => {
    touched = Date.now();
    if (bar.dataset.besides && !document.hidden) (bar.replaceChildren(), (ownTitle = null));
    poll();
  });
  for (const name of ["pointerdown", "keydown"]) addEventListener(name, () => (touched = Date.now()));
  // A live update brings the page's own title.
  document.addEventListener("htmx:afterSettle", () => bar.firstChild && retitle());
}
