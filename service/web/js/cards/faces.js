// Cards as pictures. Each face is drawn once, and every copy refers to that drawing.

import { classes, h, svg } from "../page/dom.js";
import { COURTS, JESTER, PIPS, SUIT_PATHS } from "./art.js";
import { cardName, isRed, JOKER, rankOf } from "./names.js";

const UPSIDE_DOWN = "rotate(180 50 70)";
const drawings = svg("svg", { class: "drawings", "aria-hidden": true });
document.body.append(drawings);

/** Hidden from screen readers: whatever holds it gives the name. @param {Card} card */
export function face(card) {
  const id = `face-${card}`;
  if (!document.getElementById(id)) {
    const colour = card === JOKER ? "jester" : isRed(card) ? "red" : "black";
    drawings.append(svg("symbol", { id, viewBox: "0 0 100 140" },
      svg("g", { class: colour }, card === JOKER ? drawJoker() : drawSuited(card))));
  }
  return svg("svg", { class: "card", "aria-hidden": true }, svg("use", { href: `#${id}` }));
}

export function back() {
  return h("span", { class: "card back" });
}

/** Overlapping cards that are only looked at. @param {Card[]} cards @param {string} [kind] */
export function fan(cards, kind) {
  const label = cards.map(cardName).join(", ") || "No cards";
  return h("span", { class: classes("fan", kind), role: "img", "aria-label": label },
    cards.map(face));
}

/** @param {Card} card */
function drawSuited(card) {
  const rank = rankOf(card);
  const suit = card.slice(-1);
  const corner = () => [
    svg("text", { class: rank === "10" ? "index ten" : "index", x: 14.5, y: 27 }, rank),
    pip(suit, 14.5, 42, 0.88),
  ];
  return [bothWays(corner), drawMiddle(rank, suit)];
}

/** @param {string} rank @param {string} suit */
function drawMiddle(rank, suit) {
  if (rank in PIPS) return PIPS[rank].map(([x, y]) => pip(suit, x, y, 0.94));
  if (!(rank in COURTS)) return pip(suit, 50, 70, suit === "S" ? 2.6 : 2.1);
  return [
    svg("rect", { class: "frame", x: 27, y: 11, width: 46, height: 118, rx: 2 }),
    bothWays(() => paint(COURTS[rank])),
  ];
}

function drawJoker() {
  const corner = () => [...JOKER].map((letter, row) =>
    svg("text", { class: "index small", x: 12, y: 18 + 14 * row }, letter));
  return [
    bothWays(corner),
    svg("g", { transform: "translate(-12.5 22) scale(1.25)" }, paint(JESTER)),
  ];
}

/** @param {string} suit @param {number} x @param {number} y @param {number} size */
function pip(suit, x, y, size) {
  const transform = `translate(${x} ${y}) scale(${y > 70 ? -size : size})`;
  return svg("path", { d: SUIT_PATHS[suit], transform });
}

/** @param {import("./art.js").Drawing} drawing */
function paint(drawing) {
  return drawing.map(([d, ink]) => svg("path", { d, class: `ink ${ink}` }));
}

/** @param {() => Child} draw */
function bothWays(draw) {
  return [draw(), svg("g", { transform: UPSIDE_DOWN }, draw())];
}
