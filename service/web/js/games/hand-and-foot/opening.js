// Melds that are set aside until they are worth enough to open with.

import { keyed } from "../../cards/hand.js";
import { plural } from "../../cards/names.js";
import { h } from "../../page/dom.js";
import { meldOf } from "./board.js";
import { gathered, pointsOf } from "./melds.js";

/** @typedef {import("../../cards/hand.js").Held} Held */

export class Opening {
  /** @type {(Held & {rank: string})[]} */
  placings = [];
  #question = "";
  #verdict = "";
  #dealer;

  /** @param {Dealer} dealer */
  constructor(dealer) {
    this.#dealer = dealer;
  }

  /** Uses a card's first copies, so that a spare can be discarded. @param {Held[]} held */
  keepWithin(held) {
    this.placings = keyed(this.placings.map(({ card }) => card))
      .map((copy, place) => ({ ...copy, rank: this.placings[place].rank }))
      .filter(({ key }) => held.some((each) => each.key === key));
  }

  /**
   * @param {View<HandAndFootTable>} view
   * @param {Card[]} selected They count too, since opening lays them as well.
   * @param {((rank: string) => void) | undefined} addTo
   */
  draw({ table, options, version, legal_moves: legal }, selected, addTo) {
    if (!this.placings.length) return undefined;
    const melds = gathered(this.placings);
    if (legal.length && table.phase === "play") this.#ask({ type: "meld", melds }, version);
    else this.#question = this.#verdict = "";
    const points = pointsOf(melds.flatMap(({ cards }) => cards), options);
    const more = selected.length ? `, and ${pointsOf(selected, options)} selected` : "";
    return h("div", { class: "opening", role: "group", "aria-label": "Your opening" },
      h("div", { class: "melds" }, melds.map((meld) =>
        h("div", { key: meld.rank, class: "staged" },
          meldOf({ ...meld, book: null }, addTo && (() => addTo(meld.rank))),
          h("button", {
            class: "put-back",
            "aria-label": `Put back the ${plural(meld.rank)}`,
            onclick: () => this.#putBack(meld.rank),
          }, "×")))),
      h("div", { class: "running-total" },
        h("p", { role: "status" }, h("strong", {}, `${points} of ${table.minimum} points`), more),
        h("progress", { max: table.minimum || 1, value: points, "aria-label": "Opening points" }),
        h("small", {}, this.#verdict)));
  }

  /** @param {string} rank */
  #putBack(rank) {
    this.placings = this.placings.filter((placing) => placing.rank !== rank);
    this.#dealer.say("");
  }

  /** @param {Move} move @param {number} version */
  async #ask(move, version) {
    const question = JSON.stringify([move, version]);
    if (question === this.#question) return;
    this.#question = question;
    this.#verdict = "";
    const objection = await this.#dealer.check(move);
    if (question !== this.#question) return;
    this.#verdict = objection ?? "Ready to open.";
    this.#dealer.redraw();
  }
}
