// English.

import { labels } from "./labels.js";

const LIST = new Intl.ListFormat("en-GB");
const RIGHT_TO_LEFT =
  /[\u0590-\u08ff\ufb1d-\ufdff\ufe70-\ufefc\u{10800}-\u{10fff}\u{1e800}-\u{1efff}]/u;

/** @param {string[]} items */
export function listed(items) {
  return LIST.format(items);
}

/** @param {number} count @param {string} noun */
export function counted(count, noun) {
  return `${count} ${noun}${count === 1 ? "" : "s"}`;
}

/** `hand_size` becomes "Hand size". @param {string | number} name */
export function spelled(name) {
  const words = String(name).replaceAll("_", " ");
  return words.charAt(0).toUpperCase() + words.slice(1).toLowerCase();
}

/** @param {number} points */
export function figure(points) {
  return (points || 0).toLocaleString("en").replace("-", "−");
}

/** A name for each seat, and no two alike. @param {{seats: {name: string?}[]}} view */
export function namesIn(view) {
  // Isolated, or a right-to-left name would reorder the sentence around it.
  return labels(view.seats.map(({ name }) => name))
    .map((label) => (RIGHT_TO_LEFT.test(label) ? `\u2068${label}\u2069` : label));
}

/** @param {number[]} seats @param {string[]} names */
export function sideName(seats, names) {
  return listed(seats.map((seat) => names[seat]));
}
