// Plays the blows that an update brings, one after another. The page under them is already true,
// and any tap or key skips the rest. See fftable/activities/reels.py.

import { perform } from "./blows.js";
import { Scene } from "./scene.js";
import { showToggle } from "./sound.js";

// With this many blows waiting, each gets less time.
const CROWD = 8;
const HURRY = 0.7;

// By their numbers, since a panel's digest also changes when a card is opened.
const keysIn = (page) => [...page.querySelectorAll("[data-beat]")].map((beat) => beat.dataset.beat);
const beatFor = (key) => document.querySelector(`[data-beat="${key}"]`);

let waiting = [];
let playing = null;
let timer;
let scene = null;
// After a break in the connection, the next update is the present and not news.
let behind = false;

function stop() {
  clearTimeout(timer);
  scene?.clear();
  [waiting, playing, scene] = [[], null, null];
  for (const beat of document.querySelectorAll("[data-beat]")) beat.style.display = "";
  document.querySelector(".reel")?.scrollTo(0, 0);
}

function finish() {
  stop();
  document.dispatchEvent(new Event("played"));
}

function caption({ key, at }) {
  const beat = beatFor(key);
  const [reel, line] = [beat.closest(".reel"), beat.children[at]];
  if (!line.hidden) {
    beat.style.display = "block";
    reel.scrollTop += line.getBoundingClientRect().top - reel.getBoundingClientRect().top;
  }
  return line;
}

function playNext() {
  playing = waiting.shift();
  if (!playing) return finish();
  const lasts = perform(scene, playing.cues, caption(playing));
  timer = setTimeout(playNext, lasts * (waiting.length >= CROWD ? HURRY : 1));
}

function blowsOf(key) {
  const cue = ([kind, who, text, element]) => ({ kind, who, text, element });
  return [...beatFor(key).children].map((line, at) => ({ key, at, cues: JSON.parse(line.dataset.cues).map(cue) }));
}

// `update` turns the page into `fresh`.
export function animated(fresh, update) {
  const [had, has] = [keysIn(document), keysIn(fresh)];
  const news = behind || document.hidden ? [] : has.filter((key) => !had.includes(key));
  behind = false;
  // A blow that has gone from the page was undone, or is too old to be worth playing.
  if (playing && !has.includes(playing.key)) stop();
  const before = news.length ? Scene.survey() : null;
  update();
  showToggle();
  if (!before || !document.querySelector("[data-stage]")) return;
  const blows = news.flatMap(blowsOf);
  scene ??= new Scene();
  scene.prepare(blows.flatMap((blow) => blow.cues), before);
  waiting.push(...blows);
  if (!playing) playNext();
}

function skip({ target }) {
  if (!playing || target.closest?.("#sound")) return;
  // A map must not move on under the finger that is about to tap it.
  if (target.closest?.(".viewport")) stop();
  else finish();
}

function fallBehind() {
  behind = true;
  if (playing) stop();
}

document.addEventListener("pointerdown", skip, true);
document.addEventListener("keydown", skip, true);
document.addEventListener("cutoff", fallBehind);
document.addEventListener("visibilitychange", fallBehind);
addEventListener("offline", fallBehind);
addEventListener("pagehide", fallBehind);
addEventListener("resize", () => playing && stop());
