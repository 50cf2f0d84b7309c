// Listens for "your view has changed". Where no stream can be had, each retry is a poll instead.

import { RETRY } from "./requests.js";

// The server speaks at least every 20 seconds, so a longer silence is a dead connection.
const SILENCE = 45000;

export function listen(ticketUrl, changed) {
  let source;
  let timer;
  let attempt = 0;
  let connected = false;

  function stop() {
    attempt += 1;
    source?.close();
    clearTimeout(timer);
  }

  function retry() {
    if (connected) document.dispatchEvent(new Event("cutoff"));
    connected = false;
    stop();
    timer = setTimeout(() => (changed(), start()), RETRY);
  }

  function heard() {
    connected = true;
    clearTimeout(timer);
    timer = setTimeout(retry, SILENCE);
  }

  async function start() {
    stop();
    // A browser allows six connections to one host, so a hidden tab gives its own up.
    if (document.hidden) return;
    const mine = attempt;
    // A proxy that buffers the stream lets nothing through, not even the first message.
    timer = setTimeout(retry, 3 * RETRY);
    const ticket = await fetch(ticketUrl).then((response) => response.json()).catch(() => null);
    if (mine !== attempt) return;
    if (!ticket) return retry();
    source = new EventSource(ticket.url);
    source.addEventListener("changed", () => (heard(), changed()));
    source.addEventListener("alive", heard);
    source.addEventListener("error", retry);
  }

  // A form that leaves the page may delete what it shows, and a refresh would then find nothing.
  function leave({ defaultPrevented }) {
    if (defaultPrevented) return;
    stop();
    timer = setTimeout(retry, 3 * RETRY);
  }

  document.addEventListener("visibilitychange", start);
  addEventListener("submit", leave);
  addEventListener("online", start);
  addEventListener("pagehide", stop);
  addEventListener("pageshow", (event) => event.persisted && start());
  start();
}
