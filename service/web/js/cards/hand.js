// The cards that a player holds, and those that they have picked out.

import { classes, h } from "../page/dom.js";
import { face } from "./faces.js";
import { cardName } from "./names.js";

/**
 * Copies of a card are alike, so each is known by its place among them.
 * @typedef {{key: string, card: Card}} Held
 */

/** @param {Card[]} cards @returns {Held[]} */
export function keyed(cards) {
  return cards.map((card, place) => {
    const earlier = cards.slice(0, place).filter((each) => each === card);
    return { key: `${card}-${earlier.length}`, card };
  });
}

export class Hand {
  /** @type {Held[]} */
  held = [];
  /** @type {Set<string>} */
  picked = new Set();
  /** @type {Set<string>} */
  #newest = new Set();

  /** @param {Card[]} cards Sorted. */
  hold(cards) {
    const held = keyed(cards);
    const before = new Set(this.held.map(({ key }) => key));
    const gained = held.map(({ key }) => key).filter((key) => !before.has(key));
    if (gained.length || held.length !== before.size) {
      // Marking a whole new hand would point at nothing.
      this.#newest = new Set(gained.length > held.length * 0.7 ? [] : gained);
    }
    this.held = held;
    // Or else a card that a bot played for the player would come back picked.
    this.picked = new Set(this.selection.map(({ key }) => key));
  }

  get selection() {
    return this.held.filter(({ key }) => this.picked.has(key));
  }

  /** @param {Card[]} cards */
  pickOnly(cards) {
    this.picked = new Set(keyed(cards).map(({ key }) => key));
  }

  /** @param {(held: Held) => void} tap @param {Set<string>} [setAside] Keys to leave out. */
  draw(tap, setAside) {
    const shown = this.held.filter(({ key }) => !setAside?.has(key));
    const size = classes("hand", shown.length > 8 && "full", shown.length > 20 && "crowded");
    return h("div", { class: size, role: "toolbar", "aria-label": "Your hand" },
      shown.map((held) => h("button", {
        key: held.key,
        class: classes("slot", this.#newest.has(held.key) && "new"),
        "data-card": held.card,
        "aria-label": cardName(held.card),
        "aria-description": this.#newest.has(held.key) ? "new" : null,
        "aria-pressed": this.picked.has(held.key),
        onclick: () => tap(held),
      }, face(held.card))));
  }
}
