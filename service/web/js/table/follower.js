// Follows a game, and lets its entries through one by one, at a pace that a person can follow.

import { request } from "../api/http.js";
import { followGame } from "../api/live.js";
import { updateTicket } from "../api/tickets.js";
import { Witness } from "../api/witness.js";
import { lasting } from "../page/storage.js";
import { undoneBy } from "./log.js";

/** The pause before another player's move, in milliseconds. @type {Record<string, number>} */
export const PACES = { slow: 2600, normal: 1400, fast: 500, instant: 0 };
// Someone who comes back to more entries than this wants the present.
const LONGEST_BACKLOG = 60;
// The share of a timed turn that may go on showing the moves before it.
const CLOCK_SHARE = 0.1;

export function pace() {
  const chosen = lasting.get("pace");
  return chosen in PACES ? String(chosen) : "normal";
}

/** @implements {GameListener} */
export class Follower {
  /** Heard, and not yet shown. @type {Entry[]} */
  #backlog = [];
  /** Each entry's hash, or null if it was undone before we saw it. @type {Map<number, string?>} */
  #hashes = new Map();
  /** By version, for the backlog. @type {Map<number, View>} */
  #views = new Map();
  #seq = 0;
  /** @type {View | undefined} */
  #newest;
  /** @type {View | undefined} */
  #shown;
  #heardAt = 0;
  #shownAt = 0;
  #showing = false;
  // Whether a view has come on this connection, so that the next is news.
  #isConnected = false;
  #witness;
  #endPause = () => {};
  #admission;
  #audience;
  #signal;

  /**
   * @param {Admission} admission
   * @param {Audience} audience
   * @param {AbortSignal} signal
   */
  constructor(admission, audience, signal) {
    this.#admission = admission;
    this.#audience = audience;
    this.#signal = signal;
    this.#witness = new Witness(admission, this.#hashes, signal);
  }

  /** Runs until the visit ends, or the server no longer lets us in. */
  run() {
    const { view, token } = this.#admission;
    return followGame(view.id, token, this, this.#signal);
  }

  place() {
    this.#isConnected = false;
    return { after: this.#seq, head: this.#hashes.get(this.#seq) ?? undefined };
  }

  /** @param {Entry[]} entries @param {View} [view] */
  hear(entries, view) {
    const agrees = entries.every((entry) => this.#hearEntry(entry));
    if (!agrees) this.reset();
    else if (view) this.#hearView(view);
    return agrees;
  }

  /** Our own move, which over HTTP may beat its update. @param {{entry?: Entry, view: View}} it */
  hearReply({ entry, view }) {
    if (entry?.seq === this.#seq + 1 && view.version === entry.seq) this.hear([entry], view);
  }

  reset() {
    this.#backlog = [];
    this.#hashes.clear();
    this.#views.clear();
    this.#seq = 0;
    this.#isConnected = false;
    this.#newest = this.#shown = undefined;
    this.#audience.startOver();
  }

  get isBehind() {
    return this.#backlog.length > 1;
  }

  skip() {
    if (this.#newest) this.#show(this.#newest);
    this.#endPause();
  }

  /** Returns false if it contradicts what we hold. @param {Entry} entry */
  #hearEntry(entry) {
    if (entry.seq <= this.#seq) return this.#hashes.get(entry.seq) === entry.hash;
    for (const seq of undoneBy([entry])) this.#hashes.set(seq, this.#hashes.get(seq) ?? null);
    this.#hashes.set(entry.seq, entry.hash);
    this.#seq = entry.seq;
    this.#backlog.push(entry);
    return true;
  }

  /** @param {View} view */
  #hearView(view) {
    if (view.version < this.#seq) return;
    this.#newest = view;
    this.#heardAt = performance.now();
    this.#views.set(view.version, view);
    const { ticket } = this.#admission;
    if (ticket) updateTicket(ticket, view);
    this.#witness.see(view, this.#isConnected);
    this.#isConnected = true;
    if (!this.#showing) this.#catchUp();
    if (this.isBehind) this.#audience.redraw();
  }

  async #catchUp() {
    this.#showing = true;
    try {
      while (this.#newest && this.#newest !== this.#shown && !this.#signal.aborted) {
        const [next] = this.#backlog;
        // Before the deal there is nothing to watch, and a past view has the names of today.
        const watched = this.#shown?.table && PACES[pace()] && !document.hidden;
        const due = next?.seq <= this.#newest.version && this.#backlog.length <= LONGEST_BACKLOG;
        if (watched && due) await this.#showInTurn(next, this.#newest);
        else this.#show(this.#newest);
      }
    } finally {
      this.#showing = false;
    }
  }

  /** @param {Entry} entry @param {View} newest */
  async #showInTurn(entry, newest) {
    const how = { token: this.#admission.token, signal: this.#signal };
    const [view] = await Promise.all([
      this.#views.get(entry.seq)
        ?? request(`games/${newest.id}?at=${entry.seq}`, how).catch(() => newest),
      new Promise((resolve) => {
        this.#endPause = () => resolve(null);
        setTimeout(resolve, this.#pauseBefore(entry, newest));
      }),
    ]);
    if (this.#backlog[0] !== entry || this.#signal.aborted) return;
    // A position that has been overtaken offers no moves.
    this.#show(view.version < this.#seq ? { ...view, legal_moves: [] } : view);
  }

  /** @param {Entry} entry @param {View} newest */
  #pauseBefore(entry, { you, turn, turn_seconds: turnSeconds }) {
    if (entry.by === "player" && entry.seat === you) return 0;
    const now = performance.now();
    const spare = turnSeconds && turn === you ? turnSeconds * 1000 * CLOCK_SHARE : Infinity;
    return Math.min(
      this.#shownAt + PACES[pace()] - now,
      (this.#heardAt + spare - now) / this.#backlog.length,
    );
  }

  /** @param {View} view */
  #show(view) {
    const entries = this.#backlog.filter(({ seq }) => seq <= view.version);
    this.#backlog = this.#backlog.slice(entries.length);
    for (const { seq } of entries) this.#views.delete(seq);
    this.#shown = view;
    this.#shownAt = performance.now();
    this.#audience.show(view, entries);
  }
}
