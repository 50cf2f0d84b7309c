// The list under a picker's search box (templates/parts/pickers.html), narrowed as one types.

import { make } from "./dom.js";
import { ask } from "./requests.js";

const LETTERS = { æ: "ae", œ: "oe", ø: "o", đ: "d", ð: "d", þ: "th", ł: "l", ı: "i", ß: "ss" };
const BOX = ".picker [role=combobox]";

// Without case, accents or apostrophes.
const folded = (text) =>
  text
    .normalize("NFKD")
    .toLowerCase()
    .replace(/[\p{M}'’]/gu, "")
    .replace(/./g, (letter) => LETTERS[letter] ?? letter);
const wordsOf = (text) => folded(text).match(/\+?[\p{L}\p{N}]+/gu) ?? [];

const listOf = (box) => box.closest(".picker").querySelector(".picker-found");
const menuOf = (box) => box.closest(".picker").querySelector("select");
const groupOf = (option) => option.closest("optgroup")?.label ?? "";

// The open list: its box, what was typed, the options that match, and the place of the one pointed at.
let open = null;
// Shared by the boxes of a form, and dropped when the page changes, since the content may have too.
const fetched = new Map();

async function optionsOf(box) {
  const url = box.closest(".picker").dataset.options;
  if (!url) return [...menuOf(box).options];
  if (!fetched.has(url)) fetched.set(url, ask(url));
  const [status, html] = await fetched.get(url);
  if (status !== 200) return fetched.delete(url) && null;
  return [...make("select", { innerHTML: html }).options];
}

// Best first: the very name, names that begin so, names that hold every word, and then their groups.
function matching(options, typed) {
  const words = wordsOf(typed);
  const rank = (option) => {
    const name = wordsOf(option.text.replace(/ \(.*/, "")).join("");
    const holds = (text) => words.every((word) => wordsOf(text).join("").includes(word));
    const sought = words.join("");
    const tests = [name === sought, name.startsWith(sought), holds(option.text)];
    return [...tests, holds(`${option.text} ${groupOf(option)}`)].indexOf(true);
  };
  const ranked = options.map((option) => [rank(option), option]).filter(([place]) => place >= 0);
  return ranked.sort(([one], [other]) => one - other).map(([, option]) => option);
}

function row(option, index) {
  const made = make("div", { id: `found-${index}`, role: "option" });
  made.append(option.text, make("small", { textContent: groupOf(option) }));
  return made;
}

async function search(box, typed) {
  const options = await optionsOf(box);
  if (!options || box !== document.activeElement) return;
  const found = matching(options, typed);
  const list = listOf(box);
  open = { box, typed, found, at: typed && found.length ? 0 : -1 };
  Object.assign(list, { id: "picker-found", hidden: false, tabIndex: -1, scrollTop: 0 });
  Object.assign(list, { role: found.length ? "listbox" : "status", ariaLabel: box.labels[0].textContent.trim() });
  list.replaceChildren(...(found.length ? found.map(row) : [`Nothing matches “${typed}”.`]));
  list.scrollIntoView({ block: "nearest" });
  point();
}

function point() {
  const { box, at } = open;
  const rows = [...listOf(box).children];
  rows.forEach((each, index) => (each.ariaSelected = index === at));
  rows[at]?.scrollIntoView({ block: "nearest" });
  box.ariaExpanded = true;
  box.setAttribute("aria-controls", "picker-found");
  box.setAttribute("aria-activedescendant", rows[at]?.id ?? "");
}

function close() {
  if (!open) return;
  const list = listOf(open.box);
  list.hidden = true;
  list.removeAttribute("id");
  list.replaceChildren();
  open.box.ariaExpanded = false;
  for (const name of ["aria-controls", "aria-activedescendant"]) open.box.removeAttribute(name);
  open = null;
}

function choose(index) {
  const { box, found } = open;
  const menu = menuOf(box);
  close();
  box.value = found[index].text;
  if (!menu) return;
  menu.value = found[index].value;
  for (const name of ["input", "change"]) menu.dispatchEvent(new Event(name, { bubbles: true }));
}

// A box that stands for a select says what that holds. Words that find nothing stop the form until they are mended.
function showChosen(box) {
  const menu = menuOf(box);
  if (menu) box.value = menu.selectedOptions[0]?.text ?? "";
  box.setCustomValidity("");
}

function leave(box) {
  if (!menuOf(box)) return close();
  if (open?.at >= 0) choose(open.at);
  else if (open?.typed) box.setCustomValidity("Choose one from the list.");
  else if (!box.validity.customError) showChosen(box);
  close();
}

const KEYS = {
  ArrowDown: () => ((open.at = Math.min(open.at + 1, open.found.length - 1)), point()),
  ArrowUp: () => ((open.at = Math.max(open.at - 1, open.found.length ? 0 : -1)), point()),
  Enter: (box) => (open.at >= 0 ? choose(open.at) : open.typed || (close(), showChosen(box))),
  Escape: (box) => (close(), showChosen(box)),
};

function on(name, handler) {
  document.addEventListener(name, (event) => event.target.matches?.(BOX) && handler(event.target, event), true);
}

on("focusin", (box) => box.select());
on("focusout", leave);
on("click", (box) => open || search(box, ""));
// Half a word is not a change to the form, which may send itself.
on("change", (box, event) => event.stopPropagation());
on("input", (box, event) => {
  event.stopPropagation();
  box.setCustomValidity("");
  search(box, box.value.trim());
});
on("keydown", (box, event) => {
  if (event.isComposing || !(open ? KEYS[event.key] : event.key === "ArrowDown")) return;
  event.preventDefault();
  event.stopPropagation();
  if (open) KEYS[event.key](box);
  else search(box, "");
});

// The box keeps the keyboard while its list is pressed.
document.addEventListener("mousedown", (event) => event.target.closest(".picker-found") && event.preventDefault());
document.addEventListener("click", ({ target }) => {
  const pressed = target.closest(".picker-found > *");
  if (pressed) choose([...pressed.parentElement.children].indexOf(pressed));
});

// Also in a form that leaves its other checks to the server, which would see only the earlier choice.
function holdBack(event) {
  const lost = [...event.target.querySelectorAll(BOX)].find((box) => box.validity.customError);
  if (!lost || event.submitter?.formNoValidate) return;
  event.preventDefault();
  event.stopImmediatePropagation();
  for (const fold of event.target.querySelectorAll("details")) fold.open ||= fold.contains(lost);
  lost.reportValidity();
}

addEventListener("submit", holdBack, true);

function follow() {
  for (const box of document.querySelectorAll(BOX)) {
    if (box !== document.activeElement && !box.validity.customError) showChosen(box);
  }
}

document.addEventListener("change", follow);
document.addEventListener("htmx:afterSwap", () => {
  if (open?.box.isConnected) point();
  else (open = null), fetched.clear();
  follow();
});
