// What a player is told of their own timeouts. It is worked out from the log, so a reload or a
// second device finds it again, until they dismiss it or move.

import { h } from "../page/dom.js";
import { lasting } from "../page/storage.js";
import { button } from "../page/widgets.js";
import { timeOf, undoneBy } from "./log.js";
import { isForfeit } from "./sentences.js";

const TIMEOUTS_TO_FORFEIT = 3;
// The hashes of the latest timeouts that were dismissed, in any game.
const DISMISSED = "timeouts-seen";
const MOST_DISMISSED = 100;

export class Timeouts {
  /** Since the player last moved. @type {Entry[]} */
  #entries = [];
  #seat;

  /** @param {number | null} seat */
  constructor(seat) {
    this.#seat = seat;
  }

  /** @param {Entry[]} entries */
  add(entries) {
    for (const entry of entries.filter(({ seat }) => seat !== null && seat === this.#seat)) {
      if (entry.by === "player") this.clear();
      // An undo that takes a timeout's entry with it says the timeout again.
      const undone = undoneBy([entry]);
      this.#entries = this.#entries.filter(({ seq }) => !undone.includes(seq));
      if (entry.events.some(({ type }) => type === "timed_out")) this.#entries.push(entry);
    }
  }

  clear() {
    this.#entries = [];
  }

  get unseen() {
    if (!this.#entries.length) return [];
    const seen = dismissed();
    return this.#entries.slice(this.#entries.findLastIndex(({ hash }) => seen.includes(hash)) + 1);
  }

  /** @param {View} view @param {() => void} redraw */
  draw(view, redraw) {
    const { unseen } = this;
    const [last, warning] = [unseen.at(-1), warningIn(view)];
    /** @param {Entry} entry */
    const dismiss = ({ hash }) => {
      lasting.set(DISMISSED, [...dismissed(), hash].slice(-MOST_DISMISSED));
      redraw();
    };
    return h("div", { class: "timeouts", role: "alert" },
      (last || warning) && h("p", {},
        last && `${report(last, unseen.length, view)} `, warning && h("strong", {}, warning)),
      last && button("OK", () => dismiss(last)));
  }

  /** Why someone with no moves to make is at the table. @param {View} view */
  watching(view) {
    const seat = this.#seat === null ? undefined : view.seats[this.#seat];
    if (!seat?.resigned) return "You are watching.";
    return `You ${seat.timed_out ? "forfeited on time" : "resigned"}. You are watching.`;
  }
}

/** Whether the turn on show has run out, and is still being played. @param {Scene} scene */
export function isBeingFinished({ view, entry }) {
  return entry?.by === "timeout" && entry.seat === view.turn
    && !entry.events.some(({ type }) => type === "turn_started");
}

/** @returns {string[]} */
function dismissed() {
  const hashes = lasting.get(DISMISSED);
  return Array.isArray(hashes) ? hashes : [];
}

/** @param {Entry} last @param {number} count @param {View} view */
function report(last, count, view) {
  const when = timeOf(last);
  if (isForfeit(last)) {
    return `At ${when} your time ran out for the third turn in a row, so you forfeited.`
      + (view.result ? "" : " A bot now plays your cards.");
  }
  if (count > 1) return `A bot played for you in ${count} turns that ran out, the last at ${when}.`;
  return `Your ${view.turn_seconds ? "time" : "turn"} ran out at ${when}, so a bot played for you.`;
}

/** @param {View} view */
function warningIn({ you, seats, status, on_timeout: onTimeout, legal_moves: moves }) {
  if (you === null || status !== "playing" || onTimeout === "stand_in") return "";
  if ((seats[you].timeouts_in_a_row ?? 0) < TIMEOUTS_TO_FORFEIT - 1) return "";
  return `If ${moves.length ? "this" : "your next"} turn runs out too, you forfeit the game.`;
}
