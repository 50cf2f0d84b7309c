// A rules term is a link to the glossary. This shows its meaning beside it instead, from one fetch of that page.

import { make } from "./dom.js";

const GAP = 8;
const glossaries = new Map();
const bubble = make("div", { id: "meaning" });
bubble.setAttribute("aria-live", "polite");
document.body.append(bubble);
let asked;

async function entry({ pathname, hash }) {
  if (!glossaries.has(pathname)) {
    const answer = await fetch(pathname);
    if (!answer.ok) return null;
    glossaries.set(pathname, new DOMParser().parseFromString(await answer.text(), "text/html"));
  }
  return glossaries.get(pathname).getElementById(hash.slice(1));
}

function close() {
  asked = null;
  bubble.replaceChildren();
}

// Above the word, clear of the finger that tapped it, unless there is no room.
function place(term) {
  const word = term.getBoundingClientRect();
  const { offsetWidth: width, offsetHeight: height } = bubble;
  const left = Math.min(word.left + (word.width - width) / 2, document.documentElement.clientWidth - width - GAP);
  bubble.style.left = `${Math.max(GAP, left)}px`;
  bubble.style.top = `${word.top > height + 2 * GAP ? word.top - height - GAP : word.bottom + GAP}px`;
}

const element = (name, textContent) => make(name, { textContent });

// A term in a meaning opens in the same place, `beside` the word on the page.
async function open(term, beside) {
  asked = beside;
  const found = await entry(term).catch(() => null);
  if (asked !== beside) return;
  const meaning = found?.querySelector("dd").cloneNode(true).childNodes ?? ["The glossary cannot be reached just now."];
  bubble.replaceChildren(element("b", found?.querySelector("dt").textContent ?? term.textContent), " ", ...meaning);
  place(beside);
}

document.addEventListener("click", (event) => {
  const term = event.target.closest("a.term");
  const [again, beside] = [term === asked, bubble.contains(term) ? asked : term];
  close();
  if (!term || event.ctrlKey || event.metaKey || event.shiftKey) return;
  event.preventDefault();
  if (!again) open(term, beside);
});

// Escape closes the meaning, and not the menu that is under it.
addEventListener(
  "keydown",
  (event) => {
    if (!asked || !["Escape", "Tab"].includes(event.key)) return;
    if (event.key === "Escape") event.stopPropagation();
    close();
  },
  true,
);
addEventListener("scroll", () => asked && (asked.isConnected ? place(asked) : close()), true);
