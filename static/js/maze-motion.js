// Plays each move in a maze. The view is already true, and a copy of the last one moves off over it.

import { sound } from "./sound.js";

const gone = (transform) => [{}, { transform, opacity: 0 }];
const slid = (way) => ({
  old: [{}, { transform: `translateX(${-100 * way}%)` }],
  fresh: [{ transform: `translateX(${100 * way}%)` }, {}],
  noise: "turn",
});
const shifted = (share) => `scale(1.25) translateY(${share}%)`;
const dimmed = (...transforms) => transforms.map((transform, at) => ({ transform, opacity: at ? 1 : 0 }));

const MOTIONS = {
  forward: { old: gone("scale(1.67)"), noise: "step" },
  back: { fresh: [{ transform: "scale(1.67)" }, {}], noise: "step" },
  left: slid(-1),
  right: slid(1),
  around: { ...slid(1), time: 300 },
  bump: { fresh: [{}, { transform: "scale(1.08)" }, { transform: "scale(1.02) rotate(0.6deg)" }, {}], noise: "bump" },
  door: { old: gone("scale(3.2)"), fresh: dimmed("none", "none"), noise: "door", time: 340 },
  stairs: { fresh: dimmed(shifted(10), shifted(-3), shifted(4), "none"), noise: "stairs", time: 650 },
  fall: { fresh: dimmed(shifted(-10), shifted(4), "none"), noise: "earth", time: 450 },
};

const still = matchMedia("(prefers-reduced-motion: reduce)");
const sight = () => document.querySelector(".maze-stage > .maze-sight");
let [moment, ghost, facing] = [null, null, false];

export function play(name, old) {
  const motion = MOTIONS[name];
  if (motion) sound(motion.noise);
  if (!motion || still.matches || document.hidden) return old?.remove();
  const timing = { duration: motion.time ?? 200, easing: "ease-out" };
  if (motion.fresh) sight().animate(motion.fresh, timing);
  if (!motion.old || !old) return old?.remove();
  old.style.visibility = "visible";
  old.animate(motion.old, { ...timing, fill: "forwards" }).onfinish = () => old.remove();
}

// The copy is made ahead, so that its pieces are ready when it is shown.
function follow() {
  const stage = document.querySelector(".maze-stage");
  const [was, old, faced] = [moment, ghost, facing];
  moment = stage && Number(stage.dataset.moment);
  facing = Boolean(stage?.querySelector(".maze-foes"));
  if (!stage || (moment === was && old.innerHTML === sight().innerHTML)) return;
  ghost = sight().cloneNode(true);
  stage.querySelector(".maze-ghosts").prepend(ghost);
  play(was !== null && moment > was ? stage.dataset.last : "", old);
  if (facing && !faced) sound("appear");
}

document.addEventListener("htmx:afterSettle", follow);
follow();
