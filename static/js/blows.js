// One blow on the stage: the step forward, the die, the flash, the number and the fall.
// The cues are made in rules/core/combat/blows.py. A figure flashes once in a blow at most.

import { flash, ping, travel, walkTime, watch } from "./board-motion.js";
import { make } from "./dom.js";
import { sound } from "./sound.js";
import { burst, lookOf } from "./sparks.js";

// In milliseconds: a deed, when in it the die stops and the blow lands, and what follows the landing.
const DEED = 1000;
const DIE = 280;
const LANDS = 380;
const POP = 720;
const FALLS = 260;
const DISSOLVE = 480;
const SUMMONS = 700;
// On a narrower stage the die would cover the fight, so it tumbles in its line instead.
const ROOMY = 700;

const ofKind = (cues, ...kinds) => cues.filter((cue) => kinds.includes(cue.kind));
const path = (...points) => points.map(([x, y, offset]) => ({ translate: `${x}px ${y}px`, offset }));

const BOUNCE = [
  { translate: "0 0.3em", opacity: 0, easing: "ease-out" },
  { translate: "0 -0.6em", opacity: 1, offset: 0.16, easing: "ease-in" },
  { translate: "0 0", offset: 0.32, easing: "ease-out" },
  { translate: "0 -0.2em", offset: 0.42, easing: "ease-in" },
  { translate: "0 0", offset: 0.52 },
  { opacity: 1, offset: 0.9 },
  { translate: "0 0", opacity: 0 },
];

// Each is [text, kind]. They stack upwards, and the stack never leaves the stage.
function pop(scene, it, words) {
  const nodes = words.map(([text, kind]) => scene.put(`pop ${kind}`, it, text));
  const tall = nodes.reduce((sum, node) => sum + node.offsetHeight, 0);
  let foot = Math.min(Math.max(it.y + it.size * 0.35, tall), scene.height);
  for (const node of nodes) {
    const [half, high] = [node.offsetWidth / 2, node.offsetHeight];
    node.style.left = `${Math.max(half, Math.min(it.x, scene.width - half))}px`;
    node.style.top = `${foot - high / 2}px`;
    foot -= high * 0.85;
    scene.show(node, BOUNCE, { duration: POP });
  }
}

// Which way along the stage is away from whoever acts.
const away = (it, from) => Math.sign(from && from.who !== it.who ? it.x - from.x : 0) || (it.hero ? 1 : -1);

function recoil(scene, it, from, hard) {
  const reach = away(it, from) * it.size * (hard ? 0.2 : 0.1);
  scene.nudge(it, path([0, 0], [reach, 0], [-reach / 2, 0], [reach / 3, 0], [0, 0]), { duration: 320 });
  scene.move(it.figure, [{ filter: "brightness(2.6) saturate(0.4)", offset: 0 }], { duration: 300 });
}

function dodge(scene, it, from) {
  const aside = away(it, from) * it.size * 0.3;
  scene.nudge(it, path([0, 0], [aside, -it.size * 0.1, 0.25], [aside, 0, 0.6], [0, 0]), { duration: 520 });
}

// Towards the target, and never past half way. With no target it is a hop on the spot.
function stepForward(scene, it, target) {
  const [dx, dy] = target ? [target.x - it.x, target.y - it.y] : [0, -it.size * 0.3];
  const share = Math.min((it.size * 0.8) / Math.hypot(dx, dy), 0.4);
  const [x, y] = [dx * share, dy * share];
  const walk = path([0, 0], [x * 0.4, y * 0.4 - it.size * 0.1, 0.1], [x * 0.7, y * 0.7, 0.2]);
  const lunge = path([x * 0.55, y * 0.55, 0.36], [x * 1.25, y * 1.25, 0.44], [x, y, 0.72], [0, 0]);
  scene.nudge(it, [...walk, ...lunge], { duration: 860 });
}

function tumble(scene, thrown) {
  for (const part of thrown.children) {
    const [spin, wait] = [[{ rotate: "-400deg", scale: 1.6, offset: 0 }], [{ opacity: 0 }, { opacity: 0 }]];
    const duration = part.matches(".verdict") ? LANDS : DIE;
    scene.move(part, part.matches(".die") ? spin : wait, { duration, easing: "ease-out" });
  }
  if (thrown.querySelector(".die")) sound("die");
}

// The deed's name in a window at the top, with its die.
function announce(scene, name, line) {
  scene.layer.querySelector(".deed")?.remove();
  const banner = scene.put("deed", { x: scene.width / 2, y: 0 });
  banner.append(make("b", { textContent: name }));
  const thrown = line.querySelector(".throw");
  if (thrown?.querySelector(".die") && scene.width >= ROOMY) banner.append(thrown.cloneNode(true));
  for (const each of [thrown, banner.querySelector(".throw")].filter(Boolean)) tumble(scene, each);
  scene.show(banner, [{ opacity: 0 }, { opacity: 1, offset: 0.06 }, { opacity: 1 }], { duration: DEED });
}

function exit(scene, it, kind) {
  const violet = "brightness(0.6) sepia(1) hue-rotate(250deg) saturate(6)";
  const edge = it.x < scene.width / 2 ? -it.x - it.size : scene.width - it.x + it.size;
  if (kind === "flee") return [{ translate: `${edge}px 0` }];
  if (kind === "vanish") return [{ opacity: 0 }];
  if (it.hero) return [{ rotate: "80deg", translate: "0 25%", opacity: 0.3 }];
  return [
    { filter: violet, opacity: 0.9, offset: 0.3 },
    { filter: violet, scale: "1.35 0.1", translate: "0 45%", opacity: 0 },
  ];
}

// One of a group that shares a figure has no double, and leaves only its dust.
function leave(scene, it, kind) {
  sound(kind);
  if (!it.hero) burst(scene, it, "dust");
  if (!it.isDouble) return;
  scene.move(it.figure, exit(scene, it, kind), { duration: DISSOLVE, easing: "ease-in", fill: "forwards" });
  scene.after(DISSOLVE, () => scene.dismiss(kind, it.who));
}

function arrive(scene, it) {
  sound("appear");
  scene.release("appear", it.who);
  scene.move(it.figure, [{ opacity: 0, translate: "0 -60%", offset: 0 }], { duration: 320, easing: "ease-in" });
  scene.after(280, () => burst(scene, it, "dust"));
}

// It comes down in front of the party, as tall as the stage, and lunges as its blow lands.
function summon(scene, address) {
  const size = Math.min(scene.height * 0.95, scene.width * 0.6);
  const it = scene.put("summoned", { x: scene.width * 0.62, y: scene.height - size / 2 });
  it.append(Object.assign(new Image(size, size), { src: address, alt: "" }));
  const frames = [
    { opacity: 0, translate: "0 -25%", scale: 0.6, easing: "ease-out" },
    { opacity: 1, translate: "0 0", scale: 1, offset: 0.25 },
    { translate: "4% 0", offset: 0.55, easing: "ease-in" },
    { translate: "-12% 0", offset: 0.64 },
    { opacity: 1, translate: "0 0", offset: 0.85 },
    { opacity: 0, translate: "0 -10%", scale: 1 },
  ];
  scene.show(it, frames, { duration: SUMMONS + DEED });
  sound("appear");
}

function slide(scene, it) {
  const { translate } = scene.release("move", it.who) ?? {};
  if (!translate || it.isDouble) return;
  scene.move(it.holder, [{ translate, offset: 0 }], { duration: 340, easing: "ease-in-out" });
}

function cheer(scene) {
  for (const [at, it] of scene.actors(".hero:not(.down)").entries()) {
    const hop = path([0, 0], [0, -it.size * 0.2], [0, 0]);
    scene.nudge(it, hop, { duration: 520, delay: at * 110, iterations: 3, easing: "ease-in-out" });
    burst(scene, it, "glory");
  }
}

function wordsFor(cues, deed) {
  const critical = ofKind(cues, "critical").length ? "critical" : "";
  const wounds = ofKind(cues, "damage").filter((cue) => cue.text);
  const effects = ofKind(cues, "effect").filter((cue) => cue.text !== deed?.text);
  return [
    ...wounds.slice(0, 2).map((cue) => [cue.text, `damage ${critical}`]),
    ...(critical ? [["Critical!", "word critical"]] : []),
    ...ofKind(cues, "miss").map(() => ["Miss", "miss"]),
    ...ofKind(cues, "heal").slice(0, 1).map((cue) => [cue.text ? `+${cue.text}` : "Healed", "heal"]),
    ...effects.slice(0, 2).map((cue) => [cue.text, "effect"]),
  ];
}

// All that lands on one combatant.
function land(scene, it, cues, from) {
  const has = (...kinds) => ofKind(cues, ...kinds).length > 0;
  const show = (look) => {
    burst(scene, it, look);
    sound(look);
  };
  if (has("critical")) show("critical");
  if (has("damage", "hit", "critical")) {
    show(lookOf(cues.find((cue) => cue.element)?.element));
    recoil(scene, it, from, has("critical"));
  } else if (has("miss")) {
    dodge(scene, it, from);
    sound("miss");
  }
  if (has("heal", "rise")) show("heal");
  else if (has("effect") && !has("damage")) show("effect");
}

// Returns how long it takes, in milliseconds. `line` is the blow's own element in the page.
export function perform(scene, cues, line) {
  scene.fit();
  const [deed] = ofKind(cues, "act");
  if (deed) watch(scene, deed.who, cues);
  const actor = deed && scene.actor(deed.who);
  const landing = ofKind(cues, "hit", "critical", "miss", "damage", "heal", "effect", "rise");
  const [summons] = ofKind(cues, "summon");
  const lands = (deed ? LANDS : 0) + (summons ? SUMMONS : 0);
  const leaves = lands + (landing.length ? FALLS : 0);
  let lasts = deed ? DEED : cues.length || !line.hidden ? 400 : 0;

  // Whoever is not on the stage by then is passed over.
  function at(start, length, who, act) {
    lasts = Math.max(lasts, start + length);
    scene.after(start, () => [scene.actor(who)].filter(Boolean).forEach(act));
  }

  if (deed) announce(scene, deed.text, line);
  if (summons) at(0, SUMMONS + DEED, summons.who, () => summon(scene, summons.text));
  const aimed = landing.find((cue) => cue.who !== deed?.who);
  if (actor) stepForward(scene, actor, aimed && scene.actor(aimed.who));
  for (const { who } of ofKind(cues, "appear")) at(0, 800, who, (it) => arrive(scene, it));
  // On a map one move follows another, and a shove follows its blow.
  let walked = leaves;
  for (const { who, text } of ofKind(cues, "move")) {
    if (!text) at(who === deed?.who ? 0 : lands, 400, who, (it) => slide(scene, it));
    else at(walked, walkTime(text), who, (it) => travel(scene, it, text));
    walked += walkTime(text);
  }
  for (const cue of ofKind(cues, "area")) scene.after(lands / 2, () => flash(scene, cue));
  for (const cue of ofKind(cues, "point")) ping(cue);
  for (const who of new Set(landing.map((cue) => cue.who))) {
    const own = landing.filter((cue) => cue.who === who);
    at(lands, POP, who, (it) => {
      land(scene, it, own, actor);
      pop(scene, it, wordsFor(own, deed));
    });
  }
  for (const { who, kind } of ofKind(cues, "fall", "flee", "vanish")) {
    at(walked, DISSOLVE + 20, who, (it) => leave(scene, it, kind));
  }
  for (const { kind } of ofKind(cues, "won", "ended")) sound(kind);
  if (!ofKind(cues, "won").length) return lasts;
  cheer(scene);
  return 2 * DEED;
}
