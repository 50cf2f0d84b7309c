// A few short sounds, made here from tones and noise. They are off until turned on for this device.

const KEY = "sound";
const VOLUME = 0.12;
// The same sound is not played twice within this many seconds, as on each of several targets.
const TOGETHER = 0.15;

let audio;
const lastPlayed = new Map();
const isOn = () => localStorage.getItem(KEY) === "on";

function play(source, output, start, length, loudness) {
  const [begins, level] = [audio.currentTime + start, new GainNode(audio, { gain: 0 })];
  level.gain.setValueAtTime(VOLUME * loudness, begins);
  level.gain.exponentialRampToValueAtTime(0.004, begins + length);
  output.connect(level).connect(audio.destination);
  source.start(begins);
  source.stop(begins + length);
}

function glide(frequency, from, to, start, length) {
  frequency.setValueAtTime(from, audio.currentTime + start);
  frequency.exponentialRampToValueAtTime(to, audio.currentTime + start + length);
}

function tone(type, from, to, length, start = 0) {
  const source = new OscillatorNode(audio, { type });
  glide(source.frequency, from, to, start, length);
  play(source, source, start, length, ["square", "sawtooth"].includes(type) ? 0.6 : 1.4);
}

function noise(from, to, length, start = 0) {
  const buffer = new AudioBuffer({ length: Math.ceil(audio.sampleRate * length), sampleRate: audio.sampleRate });
  buffer.copyToChannel(Float32Array.from({ length: buffer.length }, () => Math.random() * 2 - 1), 0);
  const source = new AudioBufferSourceNode(audio, { buffer });
  const filter = new BiquadFilterNode(audio, { type: "bandpass" });
  glide(filter.frequency, from, to, start, length);
  play(source, source.connect(filter), start, length, 3);
}

// Notes are semitones from the A above middle C, and null is a rest.
function notes(type, pace, semitones, ring = 2) {
  for (const [at, step] of semitones.entries()) {
    const pitch = 440 * 2 ** (step / 12);
    if (step !== null) tone(type, pitch, pitch, pace * (at === semitones.length - 1 ? 3 * ring : ring), at * pace);
  }
}

const SOUNDS = {
  die: () => [0, 0.07, 0.16, 0.22].forEach((start) => noise(2600, 1800, 0.03, start)),
  slash: () => (noise(3000, 500, 0.14), tone("square", 180, 60, 0.12)),
  critical: () => (noise(5000, 300, 0.3), tone("square", 260, 50, 0.25), tone("triangle", 1400, 2100, 0.2)),
  miss: () => noise(700, 3200, 0.18),
  fire: () => (noise(300, 1400, 0.45), tone("sawtooth", 90, 50, 0.35)),
  ice: () => notes("sine", 0.04, [31, 26, 33, 28, 36]),
  lightning: () => (tone("sawtooth", 2200, 70, 0.16), noise(4000, 150, 0.45, 0.04)),
  water: () => [0, 0.08, 0.17].forEach((start) => tone("sine", 300 + start * 1500, 900, 0.1, start)),
  wind: () => (noise(400, 1800, 0.3), noise(1800, 600, 0.3, 0.18)),
  earth: () => (noise(220, 60, 0.5), tone("triangle", 110, 40, 0.4)),
  holy: () => notes("sine", 0.03, [12, 19, 24], 6),
  shadow: () => (tone("sawtooth", 70, 140, 0.4), tone("sawtooth", 74, 131, 0.4)),
  poison: () => [0, 0.1, 0.2].forEach((start) => tone("triangle", 160, 330 - start * 400, 0.09, start)),
  sound: () => (tone("sine", 880, 840, 0.4), tone("sine", 893, 860, 0.4)),
  heal: () => notes("sine", 0.07, [5, 12, 10, 17]),
  effect: () => tone("triangle", 420, 760, 0.18),
  fall: () => (tone("square", 330, 45, 0.45), noise(900, 120, 0.45)),
  flee: () => notes("square", 0.05, [3, -2, 5, 0, 7], 0.7),
  vanish: () => tone("sine", 900, 300, 0.25),
  appear: () => notes("square", 0.08, [-12, -6]),
  step: () => (noise(320, 110, 0.08), noise(260, 90, 0.08, 0.13)),
  turn: () => noise(500, 900, 0.07),
  bump: () => (tone("triangle", 120, 45, 0.16), noise(240, 80, 0.1)),
  door: () => (tone("sawtooth", 150, 230, 0.22), noise(200, 70, 0.14, 0.24)),
  stairs: () => [0, 1, 2, 3].forEach((at) => noise(520 - at * 90, 110, 0.08, at * 0.12)),
  won() {
    notes("square", 0.13, [-2, 3, 5, 10, null, 7, 12, null, 15]);
    notes("triangle", 0.52, [-21, -16, -9], 1);
  },
  ended: () => notes("triangle", 0.26, [0, -5, -4, -9]),
};

export function sound(name) {
  if (audio?.state !== "running" || !isOn() || audio.currentTime - (lastPlayed.get(name) ?? -1) < TOGETHER) return;
  lastPlayed.set(name, audio.currentTime);
  SOUNDS[name]();
}

// A browser lets a page sound only once somebody has touched it.
function wake() {
  if (!document.getElementById("sound") || !isOn()) return;
  audio ??= new AudioContext();
  return audio.resume();
}

export function showToggle() {
  document.getElementById("sound")?.setAttribute("aria-pressed", isOn());
  if (!audio) wake();
}

document.addEventListener("click", async ({ target }) => {
  const toggled = target.closest("#sound");
  if (toggled) localStorage.setItem(KEY, isOn() ? "off" : "on");
  showToggle();
  await wake();
  if (toggled) sound("effect");
});
document.addEventListener("keydown", wake);
showToggle();
