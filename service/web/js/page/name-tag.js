// A name that can be cut short to fit, and still be told from the others at its table.

import { h } from "./dom.js";
import { lookOfName } from "./labels.js";

// How many letters the narrowest place shows: of a whole name, and of each part of a split one.
const [WHOLE, BEGINNING, DIFFERENCE] = [4, 1, 3];
// A letter with its accents, or an emoji with those that are joined to it.
const LETTER = /.(?:\p{M}|\u200d.)*/gsu;

/**
 * The beginning that it shares with another name gives way first: "Chr…Smith", "Chr…Jones".
 * @param {string[]} names
 * @param {number} seat
 */
export function nameTag(names, seat) {
  // The tag isolates a right-to-left name itself.
  const spelt = names.map((name) => name.replace(/[\u2068\u2069]/g, "").match(LETTER) ?? []);
  const parts = spelt.map((letters) => split(letters, spelt.filter((other) => other !== letters)));
  const glances = parts.map(([shared, own]) =>
    lookOfName([...shared.slice(0, BEGINNING), ...own.slice(0, DIFFERENCE)].join("")));
  const isAlike = glances.indexOf(glances[seat]) !== glances.lastIndexOf(glances[seat]);
  const [shared, own] = parts[seat].map((letters) => letters.join(""));
  const [head, tail] = shared && isAlike ? [shared + own, ` (${seat + 1})`] : [shared, own];
  return h("span", { class: "name-tag", dir: "auto", title: names[seat] },
    head && h("span", { class: "shared" }, head), h("span", { class: "own" }, tail));
}

/**
 * A line in which only that seat's name gives way.
 * @param {string} line @param {string[]} names @param {number} seat
 */
export function tagged(line, names, seat) {
  const start = line.lastIndexOf(names[seat]);
  return h("span", { class: "tagged" },
    h("span", { class: "before" }, line.slice(0, start)),
    nameTag(names, seat),
    h("span", {}, line.slice(start + names[seat].length)));
}

/** @param {string[]} letters @param {string[][]} others @returns {[string[], string[]]} */
function split(letters, others) {
  const alike = Math.max(0, ...others.map((other) => sharedLength(letters, other)));
  if (alike < WHOLE) return [[], letters];
  const differs = Math.min(alike, letters.length - 1);
  const word = letters.lastIndexOf(" ", differs) + 1;
  const cut = differs - word < DIFFERENCE ? word : differs;
  return [letters.slice(0, cut), letters.slice(cut)];
}

/** @param {string[]} one @param {string[]} other */
function sharedLength(one, other) {
  const place = one.findIndex((letter, at) => lookOfName(letter) !== lookOfName(other[at] ?? "\0"));
  return place < 0 ? one.length : place;
}
