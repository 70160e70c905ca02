// Makes the keys work wherever the focus is.

/**
 * The key as the commands name it: a letter is a capital with Shift, whatever Caps Lock says.
 * @param {KeyboardEvent} event
 */
function keyOf({ key, shiftKey, target }) {
  // Space presses a button that was reached with Tab, as on any page.
  if (key === " ") return target instanceof HTMLButtonElement ? key : "p";
  if (key.length > 1) return key;
  return shiftKey ? key.toUpperCase() : key.toLowerCase();
}

/** @param {Map<string, () => void>} commands By key. */
export function listenForKeys(commands) {
  document.addEventListener("keydown", (event) => {
    const command = commands.get(keyOf(event));
    if (!command || event.ctrlKey || event.metaKey || event.altKey) return;
    event.preventDefault();
    command();
  });
  // A clicked button gives up the focus, or Space would press it again. Keys make no count of clicks.
  document.addEventListener("click", ({ detail: clicks }) => {
    const focused = document.activeElement;
    if (clicks > 0 && focused instanceof HTMLButtonElement) focused.blur();
  });
}
