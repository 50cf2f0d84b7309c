// A layer over the stage, and the figures on it. Nothing here changes the page itself,
// so clearing the scene leaves exactly what the server drew.

import { make } from "./dom.js";

const calm = matchMedia("(prefers-reduced-motion: reduce)");
const LEAVES = ["fall", "flee", "vanish"];

const stage = () => document.querySelector("[data-stage]");
const holderOf = (who) => stage().querySelector(`[data-who~="${CSS.escape(who)}"]`);
const element = (className, textContent) => make("div", { className, textContent });

// A box within the stage: its middle, and its size.
function boxOf(node) {
  const [it, all] = [node.getBoundingClientRect(), stage().getBoundingClientRect()];
  return { x: it.x - all.x + it.width / 2, y: it.y - all.y + it.height / 2, size: it.width };
}

function isMirrored(figure) {
  const { transform, scale } = getComputedStyle(figure);
  return transform.startsWith("matrix(-") || scale.startsWith("-");
}

export class Scene {
  layer = element("sparks", "");
  // By combatant: a copy of one that has yet to be seen to leave, and what keeps one as it was.
  doubles = new Map();
  holds = new Map();
  running = new Set();
  timers = [];

  // How everyone stands, before an update.
  static survey() {
    const found = new Map();
    for (const holder of document.querySelectorAll("[data-stage] [data-who]")) {
      const figure = holder.querySelector(".figure");
      if (!figure) continue;
      const stood = {
        copy: figure.cloneNode(),
        box: boxOf(figure),
        place: boxOf(holder),
        stageHeight: stage().offsetHeight,
        mirrored: isMirrored(figure),
        hero: holder.matches(".hero"),
        down: holder.matches(".down"),
      };
      for (const who of holder.dataset.who.split(" ")) found.set(who, stood);
    }
    return found;
  }

  constructor() {
    this.layer.setAttribute("aria-hidden", "true");
    document.body.append(this.layer);
  }

  get calm() {
    return calm.matches;
  }

  fit() {
    const { x, y, width, height } = stage().getBoundingClientRect();
    const fontSize = Math.max(14, Math.min(width / 26, height / 15));
    const lengths = { left: x + scrollX, top: y + scrollY, width, height, fontSize };
    for (const [name, length] of Object.entries(lengths)) this.layer.style[name] = `${length}px`;
    Object.assign(this, { width, height });
  }

  // Those who will fall, arrive or move stay as they were until their cue comes.
  prepare(cues, before) {
    this.fit();
    for (const { kind, who } of this.calm ? [] : cues) {
      const [holder, stood] = [holderOf(who), before.get(who)];
      if (this.holds.has(`${kind} ${who}`) || this.doubles.has(who)) continue;
      const hold = (frame) => this.holds.set(`${kind} ${who}`, holder?.animate([frame, frame], { fill: "both" }));
      if (kind === "appear" && !stood && holder?.dataset.who === who) hold({ opacity: 0 });
      else if (kind === "move" && stood && holder) {
        const now = boxOf(holder);
        hold({ translate: `${stood.place.x - now.x}px ${stood.place.y - now.y}px` });
      } else if (LEAVES.includes(kind) && stood && !stood.down && (!holder || holder.matches(".down"))) {
        this.double(who, stood, holder ? boxOf(holder) : this.rescaled(stood));
        hold({ opacity: 0 });
      }
    }
  }

  // The place of one who has gone, on a stage that may have shrunk since.
  rescaled({ place, stageHeight }) {
    const share = Math.min(this.height / stageHeight, 1);
    return { x: place.x, y: place.y * share, size: place.size * share };
  }

  // It stands as the figure stood, in the place that the combatant has now.
  double(who, { copy, box, place, mirrored, hero }, now) {
    const grown = now.size / place.size;
    const spot = { x: now.x + (box.x - place.x) * grown, y: now.y + (box.y - place.y) * grown };
    const double = this.put(`double ${hero ? "hero" : "foe"}`, spot);
    const figure = copy.cloneNode();
    figure.style.transform = mirrored ? "scaleX(-1)" : "";
    double.style.width = `${box.size * grown}px`;
    double.append(figure);
    this.doubles.set(who, double);
  }

  // Ends a hold, and gives the frame that it held.
  release(kind, who) {
    const hold = this.holds.get(`${kind} ${who}`);
    this.holds.delete(`${kind} ${who}`);
    hold?.cancel();
    return hold?.effect.getKeyframes()[0];
  }

  // Its double has been seen to leave.
  dismiss(kind, who) {
    this.release(kind, who);
    this.doubles.get(who)?.remove();
    this.doubles.delete(who);
  }

  // A combatant as it is to be seen just now, if it is on the stage.
  actor(who) {
    const holder = this.doubles.get(who) ?? holderOf(who);
    const figure = holder?.querySelector(".figure");
    if (!figure) return null;
    return { who, holder, figure, hero: holder.matches(".hero"), isDouble: this.doubles.has(who), ...boxOf(figure) };
  }

  // Whoever is on the stage and matches the selector.
  actors(selector) {
    const holders = [...stage().querySelectorAll(`[data-who]${selector}`)];
    return holders.map((it) => this.actor(it.dataset.who.split(" ")[0])).filter(Boolean);
  }

  put(className, { x, y }, text = "") {
    const it = element(className, text);
    Object.assign(it.style, { left: `${x}px`, top: `${y}px` });
    this.layer.append(it);
    return it;
  }

  move(node, frames, options) {
    if (!this.calm) this.running.add(node.animate(frames, options));
  }

  // Moves a figure on top of whatever else is moving it.
  nudge({ figure }, frames, options) {
    this.move(figure, frames, { ...options, composite: "add" });
  }

  // Plays something that was put on the layer, and takes it away.
  show(node, frames, options) {
    this.move(node, frames, { fill: "both", ...options });
    this.after(options.duration + (options.delay ?? 0), () => node.remove());
  }

  after(milliseconds, then) {
    this.timers.push(setTimeout(then, milliseconds));
  }

  clear() {
    for (const timer of this.timers) clearTimeout(timer);
    for (const animation of [...this.running, ...this.holds.values()]) animation?.cancel();
    this.layer.remove();
  }
}
