// A cue at each edge that something has scrolled past. It counts what could be tapped there.

import { classes, h, patch } from "./dom.js";

const SCROLLERS = ".board, .rivals, .rails, .dock, .hand, .papers, .my-games ul";
// The train has a button for each card, and marks those that can be taken.
const TAPPABLE = ":is(button, a, input, select, .askable)"
  + ":not([aria-disabled='true'], .cars > :not(.ready), details:not([open]) *)";
// Less than this is only padding.
const SLACK_PX = 12;

/**
 * @typedef {object} Edge
 * @property {"left" | "right" | "top" | "bottom"} name
 * @property {"x" | "y"} axis
 * @property {number} sign
 * @property {string} arrow
 */

/** @type {Edge[]} */
const EDGES = [
  { name: "left", axis: "x", sign: -1, arrow: "←" },
  { name: "right", axis: "x", sign: 1, arrow: "→" },
  { name: "top", axis: "y", sign: -1, arrow: "↑" },
  { name: "bottom", axis: "y", sign: 1, arrow: "↓" },
];

/** Keyboards and screen readers need no cues, since the focus scrolls. */
export function watchEdges() {
  const screen = /** @type {Element} */ (document.getElementById("screen"));
  const layer = h("div", { class: "cues", "aria-hidden": true });
  const changes = new MutationObserver(drawSoon);
  let frame = 0;

  function draw() {
    // Nothing can lie over a dialog but what is inside it.
    const dialog = Array.from(screen.querySelectorAll("dialog[open]")).at(-1);
    const home = dialog ?? document.body;
    if (layer.parentNode !== home) home.append(layer);
    const cues = (dialog ? [dialog] : Array.from(screen.querySelectorAll(SCROLLERS)))
      .flatMap((scroller) => EDGES.flatMap((edge) => cueAt(scroller, edge) ?? []));
    patch(layer, cues.map(({ element }) => element));
    // The page's policy forbids the style attribute that `patch` would copy.
    for (const [place, { x, y }] of cues.entries()) {
      const { style } = /** @type {HTMLElement} */ (layer.children[place]);
      Object.assign(style, { left: `${x}px`, top: `${y}px` });
    }
    changes.takeRecords();
  }

  function drawSoon() {
    cancelAnimationFrame(frame);
    frame = requestAnimationFrame(draw);
  }

  changes.observe(screen,
    { subtree: true, childList: true, characterData: true, attributes: true });
  for (const change of ["scroll", "resize", "animationend"]) {
    addEventListener(change, drawSoon, { capture: true });
  }
}

/** @param {Element} scroller @param {Edge} edge */
function cueAt(scroller, edge) {
  const { name, axis, sign, arrow } = edge;
  if (!scrolls(scroller, axis)) return undefined;
  const box = scroller.getBoundingClientRect();
  const x = axis === "x" ? box[name] : box.right;
  const y = axis === "y" ? box[name] : box.bottom;
  const around = scroller.parentElement?.closest(".board")?.getBoundingClientRect();
  // A row's cue goes with the row, when the felt scrolls it away.
  if (around && (y < around.top || y > around.bottom + SLACK_PX)) return undefined;

  /** @param {number} position */
  const past = (position) => sign * (position - box[name]);
  /** @param {Element} element */
  const distance = (element) => past(middleOf(element.getBoundingClientRect(), axis));
  const hidden = Array.from(scroller.querySelectorAll(TAPPABLE))
    .filter((element) => element.getClientRects().length > 0 && distance(element) > 0)
    .sort((one, other) => distance(one) - distance(other));
  const isCut = Array.from(scroller.children).some((child) =>
    child.clientHeight > 1 && past(child.getBoundingClientRect()[name]) > SLACK_PX);
  if (!hidden.length && !isCut) return undefined;

  const page = axis === "x" ? box.width : box.height;
  const step = sign * (hidden.length ? distance(hidden[0]) + page / 3 : page * 0.8);
  const words = hidden.length ? `${hidden.length} to tap` : "more";
  const element = h("span", {
    key: `${scroller.className} ${name}`,
    class: classes("cue", name, hidden.length > 0 && "tappable"),
    onclick: () => scroller.scrollBy({ [axis === "x" ? "left" : "top"]: step }),
  }, name === "right" ? `${words} ${arrow}` : `${arrow} ${words}`);
  return { element, x, y };
}

/** @param {Element} element @param {Edge["axis"]} axis */
function scrolls(element, axis) {
  const { overflowX, overflowY } = getComputedStyle(element);
  return axis === "x"
    ? overflowX === "auto" && element.scrollWidth > element.clientWidth
    : overflowY === "auto" && element.scrollHeight > element.clientHeight;
}

/** @param {DOMRect} box @param {Edge["axis"]} axis */
function middleOf(box, axis) {
  return box[axis] + (axis === "x" ? box.width : box.height) / 2;
}
