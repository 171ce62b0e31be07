// A row of cards is one stop for Tab, and the arrow keys move within it.

/** @type {Record<string, (place: number, count: number) => number>} */
const STEPS = {
  ArrowLeft: (place, count) => (place + count - 1) % count,
  ArrowRight: (place, count) => (place + 1) % count,
  Home: () => 0,
  End: (_, count) => count - 1,
};

/**
 * Handles the arrows, and the letter of any button under `root`, wherever the focus is.
 * An open dialog takes the place of `root`.
 * @param {HTMLElement} root
 * @param {AbortSignal} signal
 */
export function listenForKeys(root, signal) {
  document.addEventListener("keydown", (event) => {
    const { target, key } = event;
    if (!(target instanceof HTMLElement) || event.ctrlKey || event.metaKey || event.altKey) return;
    if (target.matches("input, select, textarea")) return;
    const scope = Array.from(document.querySelectorAll("dialog[open]")).at(-1) ?? root;
    if (key in STEPS) {
      const stop = stopAfter(key, target, scope);
      if (!stop) return;
      stop.focus();
      settleTabStops(scope);
      event.preventDefault();
    } else if (/^[a-z]$/i.test(key) && !event.repeat) {
      const shortcut = scope.querySelector(`[aria-keyshortcuts="${key.toUpperCase()}"]`);
      if (shortcut instanceof HTMLElement) shortcut.click();
    }
  }, { signal });
}

/**
 * Outside a row, an arrow leads back to the hand, unless it has something to scroll.
 * @param {string} key @param {HTMLElement} focused @param {Element} scope
 */
function stopAfter(key, focused, scope) {
  const row = focused.closest("[role=toolbar]");
  if (row) {
    const stops = stopsOf(row);
    return stops[STEPS[key](stops.indexOf(focused), stops.length)];
  }
  const scrolls = focused.matches("[tabindex='0']") && focused.scrollWidth > focused.clientWidth;
  const hand = scope.querySelector(".hand");
  return hand && key.startsWith("Arrow") && !scrolls ? stopsOf(hand)[0] : undefined;
}

/**
 * Redraws, and if that takes away the focused element, moves the focus to the player's cards.
 * @param {HTMLElement} root
 * @param {() => void} redraw
 */
export function keepingFocus(root, redraw) {
  const hadFocus = root.contains(document.activeElement);
  redraw();
  if (hadFocus && !root.contains(document.activeElement)) {
    const next = root.querySelector(".hand button") ?? root.querySelector(".actions button");
    (next instanceof HTMLElement ? next : root).focus({ preventScroll: true });
  }
  settleTabStops(root);
}

/** @param {Element} root */
function settleTabStops(root) {
  for (const row of root.querySelectorAll("[role=toolbar]")) {
    const stops = stopsOf(row);
    const current = stops.find((stop) => stop === document.activeElement) ?? stops[0];
    for (const stop of stops) stop.tabIndex = stop === current ? 0 : -1;
  }
}

/** @param {Element} row @returns {HTMLElement[]} */
function stopsOf(row) {
  return Array.from(row.querySelectorAll("button"));
}
