// Brings the page in line with fresh HTML by changing only what differs, so that a live update
// never takes away focus, scroll position, an open menu or half-typed text.

const isElement = (node) => node.nodeType === Node.ELEMENT_NODE;

// What a choice stands for, so that a tick or a selection never passes to its neighbour.
function meaning(node) {
  if (node.matches("option")) return node.value;
  if (node.matches("optgroup")) return node.label;
  if (node.matches("[type=checkbox], [type=radio]")) return `${node.name}=${node.value}`;
  const control = node.matches("label") && node.querySelector("input, select, textarea");
  return control ? identity(control) : null;
}

// A form's fields shadow its properties (a field named "id" becomes form.id), so ask for attributes.
function identity(node) {
  if (!isElement(node)) return node.nodeName;
  // A control's class is only its state. Elsewhere the first class says what a thing is.
  const kind = node.matches("a, button, input, select, textarea, form") ? "name" : "class";
  const key = node.getAttribute("id") ?? node.getAttribute("data-key") ?? meaning(node);
  return `${node.nodeName} ${key ?? node.getAttribute(kind)?.split(" ")[0] ?? ""}`;
}

function copyAttributes(old, fresh) {
  const ours = (name) =>
    name === "style" ||
    (name === "open" && old.nodeName === "DETAILS") ||
    (name === "tabindex" && old === document.activeElement);
  for (const name of old.getAttributeNames()) {
    if (!fresh.hasAttribute(name) && !ours(name)) old.removeAttribute(name);
  }
  for (const { name, value } of fresh.attributes) {
    if (old.getAttribute(name) !== value && !ours(name)) old.setAttribute(name, value);
  }
}

function morphChildren(parent, fresh) {
  const spare = new Map();
  for (const node of parent.childNodes) {
    const key = identity(node);
    spare.set(key, [...(spare.get(key) ?? []), node]);
  }
  const pairs = [...fresh.childNodes].map((node) => [spare.get(identity(node))?.shift(), node]);
  for (const node of [...spare.values()].flat()) node.remove();
  let cursor = parent.firstChild;
  for (const [old, node] of pairs) {
    if (old) morphNode(old, node);
    if (old && old === cursor) cursor = cursor.nextSibling;
    else parent.insertBefore(old ?? node, cursor);
  }
}

const savedValue = (field) =>
  field.nodeName === "SELECT" ? field.querySelector("[selected]")?.value : field.defaultValue;

const GONE = " (no longer there)";

// The option that someone has picked from a menu, or has before them while it is open.
function heldOption(menu) {
  const [shown] = menu.selectedOptions;
  const usual = menu.querySelector("[selected]") ?? menu.options[0];
  return shown !== usual || menu === document.activeElement ? shown : null;
}

// One that has gone stays picked, and says so. The server then refuses it, where the browser
// would quietly send another.
function morphMenu(old, fresh) {
  const held = heldOption(old);
  const before = savedValue(old);
  morphChildren(old, fresh);
  if (!held || (held.value === before && savedValue(old) !== before && held.isConnected)) return;
  if (![...old.options].some((option) => option.value === held.value)) {
    const text = held.text.endsWith(GONE) ? held.text : held.text + GONE;
    old.add(new Option(text, held.value));
  }
  old.value = held.value;
}

function morphNode(old, fresh) {
  if (!isElement(old)) {
    if (old.nodeValue !== fresh.nodeValue) old.nodeValue = fresh.nodeValue;
    return;
  }
  if (old.hasAttribute("data-keep")) return;
  // It was opened after the request was sent, and has been asked for since.
  if (old.open && fresh.hasAttribute("data-unsent")) return;
  // A browser stops following a field's attributes once someone has typed in it. A field that saves
  // itself should follow again when nothing in it is unsaved.
  const settled =
    old.matches("[data-saves] :is(input, textarea, select)") &&
    old !== document.activeElement &&
    old.value.trim() === savedValue(old);
  copyAttributes(old, fresh);
  if (old.nodeName === "SELECT") morphMenu(old, fresh);
  else morphChildren(old, fresh);
  if (settled) old.value = savedValue(old);
}

function partsAround(element) {
  const part = element.parentElement?.closest("li, .control, .question, .panel, .turn, #inspected");
  return part ? [part, ...partsAround(part)] : [];
}

// The keyboard goes on from the nearest part that is left, or from one turn to the next.
function landing(page, parts) {
  const wasActing = parts.some((part) => part.matches(".turn"));
  const near = parts.find((part) => part.isConnected) ?? (wasActing && page.querySelector(".turn:not(.lurking)"));
  if (!near) return page.querySelector("[data-landing]") ?? page.querySelector("h1");
  return near.querySelector("[data-landing], h2, :scope > h3") ?? near;
}

export function morph(old, fresh) {
  const focused = document.activeElement;
  const parts = partsAround(focused);
  morphNode(old, fresh);
  if (focused === document.activeElement || focused === document.body) return;
  const next = focused.isConnected ? focused : landing(old, parts);
  if (next?.tabIndex < 0) next.tabIndex = -1;
  next?.focus({ preventScroll: true });
}
