// Past positions. They come from the server, since the page can't play a game forward itself.

import { request } from "../api/http.js";
import { namesIn } from "../page/words.js";

const MOST_KEPT = 600;

export class Positions {
  /** @type {Map<string, View>} */
  #kept = new Map();
  #admission;
  #entries;
  #signal;

  /** @param {Admission} admission @param {Entry[]} entries @param {AbortSignal} signal */
  constructor(admission, entries, signal) {
    this.#admission = admission;
    this.#entries = entries;
    this.#signal = signal;
  }

  /**
   * @param {number} seq
   * @param {number | null} viewer Null opens all hands.
   * @returns {Promise<Scene>}
   */
  async scene(seq, viewer) {
    const { view: last } = this.#admission;
    const seats = viewer === null ? [...last.seats.keys()] : [viewer];
    const views = await Promise.all(seats.map((seat) => this.#view(seq, seat)));
    return {
      view: { ...views[0], you: viewer, legal_moves: [] },
      names: namesIn(last),
      entry: this.#entries[seq - 1],
      hands: last.seats.map((_, seat) => views[seats.indexOf(seat)]?.table?.hand ?? null),
      feet: viewer === null ? this.#feet(seq) : undefined,
    };
  }

  /** @param {number} seq @param {number} seat @returns {Promise<View>} */
  async #view(seq, seat) {
    const { view: { id }, token } = this.#admission;
    const path = `games/${id}?at=${seq}&seat=${seat}`;
    const view = this.#kept.get(path) ?? await request(path, { token, signal: this.#signal });
    if (this.#kept.size === MOST_KEPT) this.#kept.clear();
    this.#kept.set(path, view);
    return view;
  }

  /** No view shows a foot, but each follows its hand in the round's deck. @param {number} seq */
  #feet(seq) {
    /** @type {Card[][]} */
    const feet = [];
    /** @type {Card[]} */
    let deck = [];
    for (const event of this.#entries.slice(0, seq).flatMap(({ events }) => events)) {
      if (event.type === "dealt") deck = [...(event.deck ?? [])];
      if (event.type === "hand_dealt") {
        feet[event.seat] = deck.splice(0, event.count + (event.foot ?? 0)).slice(event.count);
      }
    }
    return feet;
  }
}
