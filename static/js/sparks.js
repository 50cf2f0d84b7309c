// Each element's own look: a few shapes from static/css/sparks.css, and how they move.
// Lengths are in em, of which a figure is four wide.

const at = (x, y, more) => ({ translate: `${x}em ${y}em`, ...more });
const around = (turn, radius, more) => at(Math.cos(turn * 6.28) * radius, Math.sin(turn * 6.28) * radius, more);
const [hidden, seen] = [{ opacity: 0 }, { opacity: 1 }];

// Seen for most of its time, between these two frames.
const between = (first, last) => [
  { ...first, ...hidden },
  { ...seen, offset: 0.2 },
  { ...seen, offset: 0.7 },
  { ...last, ...hidden },
];

// It takes its shape in the first third of its time, and keeps it.
const growing = (place, from, to) => [
  { ...place, scale: from },
  { scale: to, offset: 0.3 },
  { ...seen, offset: 0.7 },
  { ...place, scale: to, ...hidden },
];

// The frames of one shape. Its `share` runs from 0 towards 1, and `side` jumps about between -1 and 1.
const rising = (share, side) => between(at(side * 1.6, 1.6, { scale: 0.7 }), at(side * 1.9, -2, { scale: 1.1 }));
const swelling = () => between({ scale: 0.2 }, { scale: 1.4 });
const outward = (share) => between(around(share, 0.4, { scale: 0.6 }), around(share, 2.4, { scale: 1.2 }));
const cutting = (share) => growing({ rotate: share ? "40deg" : "-50deg" }, "0.1 1", "1 1");
const striking = (share) => growing(at(share * 1.6 - 0.3, -2.4), "1 0.1", `${share ? -0.6 : 1} 1`);
const shining = (share) => growing(at(share && (share - 0.5) * 9, -1.6), "0.1 1", `${share ? 0.4 : 1} 1`);
const circling = () => between(at(0, 1.7), at(0, -1.4));

function freezing(share) {
  const lean = share - 0.4;
  return growing(at(lean * 2.6, 0.2, { rotate: `${lean * 60}deg` }), "1 0", `1 ${1.1 - Math.abs(lean)}`);
}

const thrown = (share, side) => [
  at(side * 0.8, 1.5, { easing: "ease-out" }),
  at(side * 2.2, -0.4 - share * 2.2, { easing: "ease-in" }),
  { ...seen, offset: 0.85 },
  at(side * 3.2, 1.8, hidden),
];

function whirling(share) {
  const [low, high] = [1.7 - share * 3, 0.9 - share * 3.6];
  return between(at(-0.4, low, { scale: `${0.6 + share} 0.7` }), at(0.5, high, { scale: 1 + share / 2 }));
}

const imploding = (share) => [
  around(share, 2.8, hidden),
  around(share + 0.12, 2, seen),
  around(share + 0.25, 0.8, { ...seen, scale: 1 }),
  at(0, 0, { scale: 3, ...hidden }),
];

// How many shapes, how many milliseconds each lasts, over how many they start, and how they move.
const LOOKS = {
  slash: [2, 320, 160, cutting],
  fire: [11, 420, 240, rising],
  ice: [5, 520, 120, freezing],
  lightning: [2, 420, 80, striking],
  water: [12, 520, 160, thrown],
  wind: [4, 480, 160, whirling],
  earth: [7, 540, 80, thrown],
  holy: [3, 520, 140, shining],
  shadow: [8, 520, 60, imploding],
  poison: [8, 480, 200, rising],
  sound: [3, 420, 260, swelling],
  critical: [1, 420, 0, swelling],
  heal: [9, 500, 220, rising],
  glory: [6, 900, 700, rising],
  effect: [2, 480, 240, circling],
  dust: [8, 460, 0, outward],
};

// The games' other words for the same things.
const ALIKE = { cold: "ice", thunder: "lightning", shock: "lightning", acid: "poison", mind: "sound" };

export const lookOf = (element) => ALIKE[element] ?? (Object.hasOwn(LOOKS, element) ? element : "slash");

export function burst(scene, it, look) {
  const [count, duration, spread, frames] = LOOKS[look];
  for (let n = 0; n < count && !scene.calm; n += 1) {
    const spark = scene.put(`spark spark-${look}`, it);
    spark.style.fontSize = `${it.size / 4}px`;
    const delay = (spread * n) / count;
    scene.move(spark, [{ visibility: "hidden" }, { visibility: "hidden" }], { duration: delay });
    scene.show(spark, frames(n / count, ((n * 0.618) % 1) * 2 - 1), { duration, delay });
  }
}
