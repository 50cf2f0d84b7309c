// Keys for the buttons that a crawl presses most: E explores, and F fights and takes the spoils.

const BUTTONS = {
  KeyE: ".maze-deed[data-key=explore] > button",
  KeyF: ".maze-led > [data-key=fight] > button, [data-key^='/all-fight'] > button, [data-key=finish] > button",
};

document.addEventListener("keydown", ({ target, code, repeat, ctrlKey, metaKey, altKey }) => {
  if (repeat || ctrlKey || metaKey || altKey || target.closest("input, textarea, select, dialog")) return;
  if (BUTTONS[code]) document.querySelector(BUTTONS[code])?.click();
});
