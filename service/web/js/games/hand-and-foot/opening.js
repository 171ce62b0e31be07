// Melds that are set aside until they are worth enough to open with.

import { plural } from "../../cards/names.js";
import { h } from "../../page/dom.js";
import { button } from "../../page/widgets.js";
import { meldOf } from "./board.js";
import { gathered, pointsOf } from "./melds.js";

/** @typedef {import("../../cards/hand.js").Held & {rank: string}} Placing */

export class Opening {
  /** @type {Placing[]} */
  placings = [];
  #question = "";
  #verdict = "";
  #dealer;

  /** @param {Dealer} dealer */
  constructor(dealer) {
    this.#dealer = dealer;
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
          meldOf({ ...meld, book: null }, addTo),
          h("button", {
            class: "put-back",
            "aria-label": `Put back the ${plural(meld.rank)}`,
            onclick: () => this.#keep(({ rank }) => rank !== meld.rank),
          }, "×")))),
      h("div", { class: "running-total" },
        h("p", { role: "status" }, h("strong", {}, `${points} of ${table.minimum} points`), more),
        h("progress", { max: table.minimum || 1, value: points, "aria-label": "Opening points" }),
        h("small", {}, this.#verdict)),
      button("Put all back", () => this.#keep(() => false)));
  }

  /** @param {(placing: Placing) => boolean} stays */
  #keep(stays) {
    this.placings = this.placings.filter(stays);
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
