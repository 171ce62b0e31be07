// What the checks come to, first in plain words and then one by one.

import { h } from "../page/dom.js";
import { listed } from "../page/words.js";

const SIGNS = { holds: "✓", fails: "✕", unproved: "–" };
/** What a player wants to know, by the checks that together prove it. */
const CLAIMS = {
  "no deck was changed during play": ["Commitment", "Shuffles"],
  "these are the moves that were played": ["Chain", "History"],
  "the server didn't pick the decks": ["Commitment", "Shuffles", "Your entropy"],
};

/** @param {Finding[]} findings */
export function verdictOn(findings) {
  return [
    summaryOf(findings),
    h("ul", {}, findings.map(({ name, holds, words }) => {
      const kind = holds === null ? "unproved" : holds ? "holds" : "fails";
      return h("li", { key: name, class: kind },
        h("span", { class: "sign", role: "img", "aria-label": kind }, SIGNS[kind]),
        h("span", {}, h("strong", {}, `${name}. `), words));
    })),
  ];
}

/** @param {Finding[]} findings */
function summaryOf(findings) {
  if (findings.some(({ holds }) => holds === false)) {
    return h("p", { class: "verdict fails" }, "This record does not check out.");
  }
  if (findings.every(({ holds }) => holds)) {
    return h("p", { class: "verdict holds" }, "Every check passed in this browser.");
  }
  const held = new Map(findings.map(({ name, holds }) => [name, holds]));
  // A game that was never dealt has no check of its entropy.
  const claims = Object.entries(CLAIMS).filter(([, checks]) => checks.every((it) => held.has(it)));
  const [proved, unproved] = [true, false].map((isProved) => listed(claims
    .filter(([, checks]) => checks.every((it) => held.get(it)) === isProved)
    .map(([claim]) => `that ${claim}`)));
  return [
    h("p", { class: "verdict open" }, "Nothing wrong was found."),
    h("p", { class: "extent" },
      proved && `This browser can prove ${proved}. `,
      unproved && `${proved ? "It" : "This browser"} has too little to prove ${unproved}. `,
      "A dash below is not a fault: it marks what is left open."),
  ];
}
