// Short names for what most scripts do.

export const on = (name, handler, options) => document.addEventListener(name, handler, options);
export const all = (selector, within = document) => [...within.querySelectorAll(selector)];
export const make = (tag, values) => Object.assign(document.createElement(tag), values);

// By key, a step across and down.
export const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };
