// Two quick taps are one action. The first may put a new control under the finger, or make the
// same one ready again, and nobody can have meant to press that yet.

// The usual limit for a double click.
const SETTLING_MS = 500;
// How far a finger strays between two taps.
const NEAR_PX = 40;
const CONTROLS = "a, button, input, label, select, summary, textarea";
const PRESSING_KEYS = ["Enter", " "];

/** Where the last tap or key landed, and what has become of that place since. */
class Finger {
  #changedAt = -Infinity;
  /** The controls that the player could see when they pressed. */
  #seen = new WeakSet(document.querySelectorAll(CONTROLS));
  #control;
  #state;
  #find;

  /** @param {MouseEvent} tap @param {string} key Empty for a pointer. */
  constructor({ clientX: x, clientY: y }, key) {
    this.key = key;
    this.x = x;
    this.y = y;
    this.#find = () => controlAt(key ? targetOf(key) : document.elementFromPoint(x, y));
    this.#control = this.#find();
    this.#state = stateOf(this.#control);
  }

  look() {
    const control = this.#find();
    const state = stateOf(control);
    if (control !== this.#control || state !== this.#state) this.#changedAt = performance.now();
    [this.#control, this.#state] = [control, state];
  }

  /** @param {MouseEvent} event */
  isNear({ clientX: x, clientY: y }) {
    return !this.key && Math.hypot(x - this.x, y - this.y) <= NEAR_PX;
  }

  /** @param {MouseEvent} tap @param {boolean} isHeld A key that is held repeats by itself. */
  isTooSoon(tap, isHeld) {
    const control = controlAt(tap.target);
    if (!control || this.#changedAt === -Infinity) return false;
    if (!isHeld && tap.timeStamp - this.#changedAt >= SETTLING_MS) return false;
    if (!this.#seen.has(control)) return true;
    // Cards overlap, and picking one uncovers the next.
    const isPickingCards = !this.key && control.hasAttribute("aria-pressed");
    return control === this.#control && !isPickingCards;
  }
}

export function guardAgainstDoubleTaps() {
  /** @type {Finger | undefined} */
  let finger;
  /** @type {KeyboardEvent | undefined} */
  let pressed;
  const first = { capture: true };

  addEventListener("keydown", (event) => {
    pressed = event;
    if (event.key !== finger?.key) finger = undefined;
  }, first);
  for (const type of /** @type {const} */ (["pointerdown", "pointermove"])) {
    addEventListener(type, (event) => {
      const isDown = type === "pointerdown";
      if (isDown) pressed = undefined;
      if ((isDown || !finger?.key) && !finger?.isNear(event)) finger = undefined;
    }, first);
  }
  // Scrolling moves things under the finger on purpose.
  for (const type of ["wheel", "pointercancel"]) {
    addEventListener(type, () => (finger = undefined), { ...first, passive: true });
  }
  // A list of choices opens as the button goes down.
  addEventListener("mousedown", (tap) => {
    if (finger?.isTooSoon(tap, false)) tap.preventDefault();
  }, first);
  addEventListener("click", (tap) => {
    // With neither a key nor a pointer, it comes from a script or a screen reader.
    if (!pressed && !tap.detail) return;
    if (finger?.isTooSoon(tap, Boolean(pressed?.repeat))) {
      tap.preventDefault();
      tap.stopPropagation();
    } else finger = new Finger(tap, pressed?.key ?? "");
  }, first);
  new MutationObserver(() => finger?.look())
    .observe(document.body,
      { subtree: true, childList: true, attributes: true, characterData: true });
}

/** What a key would press. @param {string} key */
function targetOf(key) {
  if (PRESSING_KEYS.includes(key)) return document.activeElement;
  return document.querySelector(`[aria-keyshortcuts="${CSS.escape(key.toUpperCase())}"]`);
}

/** @param {EventTarget | null} target @returns {Element | null} */
function controlAt(target) {
  if (!(target instanceof Element)) return null;
  const isControl = target.matches(CONTROLS) || Reflect.get(target, "onclick");
  return isControl ? target : controlAt(target.parentElement);
}

/** What it is called, and whether it is ready. @param {Element | null} control */
function stateOf(control) {
  if (!control) return "";
  const isReady = !control.closest("[aria-busy=true], [aria-disabled=true]");
  return `${control.getAttribute("aria-label") ?? control.textContent} ${isReady}`;
}
