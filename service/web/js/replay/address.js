// Each position's address. A step replaces the tab's address, and only a jump adds to its history.

import { addressOf } from "../api/tickets.js";
import { readAddress } from "../page/address.js";
import { h } from "../page/dom.js";

// Browsers refuse to replace an address more than about three times a second.
const WRITE_EVERY_MS = 350;
const ONLY_A_SPOT = /^(\?((at|as|review)=\d*&?|before=deal&?)*)?$/;

/** @type {Bookmark | undefined} */
let current;

/** Lets the replay on the screen follow the address, if that is still one of its own. */
export function movesWithinReplay() {
  return current?.follow() ?? false;
}

/** Of the visitor's own moves, or for an onlooker the first seat's. @param {Admission} admission */
export function reviewAddress({ view, ticket }) {
  return addressOf("replay", ticket ?? view) + queryOf({ review: ticket?.seat ?? view.you ?? 0 });
}

/** @returns {Spot} */
export function spotInAddress() {
  const { query } = readAddress();
  const [at, as, review] = ["at", "as", "review"].map((name) =>
    (/^\d+$/.test(query.get(name) ?? "") ? Number(query.get(name)) : undefined));
  return { at, beforeDeal: query.get("before") === "deal", as, review };
}

export class Bookmark {
  #base = location.hash.split("?")[0];
  #written = location.hash;
  #wanted = location.hash;
  #timer = 0;
  #show;

  /** @param {(spot: Spot) => void} show @param {AbortSignal} signal */
  constructor(show, signal) {
    this.#show = show;
    current = this;
    signal.addEventListener("abort", () => (current = undefined));
  }

  /** @param {Spot} spot */
  moveTo(spot) {
    this.#wanted = this.#base + queryOf(spot);
    if (!this.#timer) this.#throttle();
  }

  /** @param {Spot} spot */
  jumpTo(spot) {
    this.#write();
    const address = this.#base + queryOf(spot);
    if (address !== location.hash) history.pushState(null, "", address);
    this.follow();
  }

  /** @param {Spot} spot @param {Child[]} words */
  link(spot, ...words) {
    /** @param {MouseEvent} event */
    const onclick = (event) => {
      if (event.ctrlKey || event.metaKey || event.shiftKey) return;
      event.preventDefault();
      this.jumpTo(spot);
    };
    return h("a", { href: this.#base + queryOf(spot), onclick }, words);
  }

  follow() {
    const { hash } = location;
    if (!hash.startsWith(this.#base) || !ONLY_A_SPOT.test(hash.slice(this.#base.length))) {
      return false;
    }
    this.#written = this.#wanted = hash;
    this.#show(spotInAddress());
    return true;
  }

  #throttle() {
    this.#timer = this.#write() ? setTimeout(() => this.#throttle(), WRITE_EVERY_MS) : 0;
  }

  /** Unless the visitor has gone elsewhere meanwhile. */
  #write() {
    if (current !== this || location.hash !== this.#written) return false;
    if (this.#wanted === this.#written) return false;
    history.replaceState(null, "", this.#wanted);
    this.#written = this.#wanted;
    return true;
  }
}

/** @param {Spot} spot */
function queryOf({ at, beforeDeal, as, review }) {
  const parts = Object.entries({ at, before: beforeDeal ? "deal" : undefined, as, review })
    .filter(([, value]) => value !== undefined);
  return `?${parts.map((part) => part.join("=")).join("&")}`;
}
