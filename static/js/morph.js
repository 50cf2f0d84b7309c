// Brings the page in line with fresh HTML by changing only what differs, so that a live update
// never takes away focus, scroll position, an open menu or half-typed text.

const isElement = (node) => node.nodeType === Node.ELEMENT_NODE;

// A form's fields shadow its properties (a field named "id" becomes form.id), so ask for attributes.
function identity(node) {
  if (!isElement(node)) return node.nodeName;
  // A control's class is only its state. Elsewhere the first class says what a thing is.
  const kind = node.matches("a, button, input, select, textarea, form") ? "name" : "class";
  const key = node.getAttribute("id") ?? node.getAttribute("data-key");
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

function morphNode(old, fresh) {
  if (!isElement(old)) {
    if (old.nodeValue !== fresh.nodeValue) old.nodeValue = fresh.nodeValue;
    return;
  }
  if (old.hasAttribute("data-keep")) return;
  // A browser stops following a field's attributes once someone has typed in it. A field that saves
  // itself should follow again when nothing in it is unsaved.
  const settled =
    old.matches("[data-saves] :is(input, textarea, select)") &&
    old !== document.activeElement &&
    old.value.trim() === savedValue(old);
  copyAttributes(old, fresh);
  morphChildren(old, fresh);
  if (settled) old.value = savedValue(old);
}

function partsAround(element) {
  const part = element.parentElement?.closest("li, .control, .question, .panel");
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
