// A double tap counts once. On a button that is made for tapping again, every tap counts.

import { renewToken } from "./requests.js";

const DOUBLE_TAP = { milliseconds: 400, pixels: 40 };
const repeats = (element) => element?.matches("button[data-repeat]");
let last = { at: -Infinity };

// Safari on iOS gives every tap a `detail` of 1, so we count too. The keyboard's is 0.
function isSecondTap({ detail, clientX: x, clientY: y }) {
  if (detail === 0) return false;
  const before = last;
  last = { at: performance.now(), x, y };
  const soon = last.at - before.at < DOUBLE_TAP.milliseconds;
  return detail > 1 || (soon && Math.hypot(x - before.x, y - before.y) < DOUBLE_TAP.pixels);
}

// Taps wait their turn, so that they arrive in order.
let sending = false;
const waiting = [];

function sendNext() {
  while (!sending && waiting.length) {
    const button = waiting.shift();
    // By a click, since htmx sends the value of the button that was clicked last.
    if (button.isConnected) button.click();
  }
}

document.addEventListener(
  "click",
  (event) => {
    const button = event.target.closest("button");
    const second = isSecondTap(event);
    if (!button?.form) return;
    // On a quick network the second tap would land on the next page's button.
    if (repeats(button) ? sending : second) event.preventDefault();
    if (repeats(button) && sending) waiting.push(button);
  },
  true,
);

document.addEventListener("htmx:configRequest", ({ detail }) => {
  if (repeats(detail.triggeringEvent?.submitter)) renewToken(detail.formData);
});

document.addEventListener("htmx:beforeSend", ({ detail }) => {
  if (!repeats(detail.requestConfig.triggeringEvent?.submitter)) return;
  sending = true;
  detail.xhr.addEventListener("loadend", () => {
    sending = false;
    if (detail.xhr.status !== 200) waiting.length = 0;
    sendNext();
  });
});
