// Melds that are set aside until they are worth enough to open with. They outlast a reload.

import { keyed } from "../../cards/hand.js";
import { isCard, plural } from "../../cards/names.js";
import { h } from "../../page/dom.js";
import { thisTab } from "../../page/storage.js";
import { arrangeAround, placingsIn } from "./arranging.js";
import { meldOf } from "./board.js";
import { cardsIn, pointsOf } from "./melds.js";
import { isPhase, ourSide, spreadOf } from "./position.js";

/** @typedef {import("./arranging.js").Placing} Placing */
/** @typedef {View<HandAndFootTable>} TableView */

export class Opening {
  /** @type {Placing[]} */
  placings = [];
  #shelfName = "";
  #question = "";
  #verdict = "";
  #dealer;

  /** @param {Dealer} dealer */
  constructor(dealer) {
    this.#dealer = dealer;
  }

  /** A card's first copies, so that a spare can be discarded. */
  get keys() {
    return new Set(keyed(this.placings.map(({ card }) => card)).map(({ key }) => key));
  }

  /** Drops what the position no longer has a use for. @param {TableView} view */
  follow(view) {
    const name = `opening.${view.id}.${view.you}.${view.table.round}`;
    if (name !== this.#shelfName) {
      thisTab.remove(this.#shelfName);
      this.#shelfName = name;
      const saved = thisTab.get(name);
      this.placings = Array.isArray(saved) ? saved.filter((it) => isCard(it?.card)) : [];
    }
    const held = ourSide(view).opened ? [] : keyed(view.table.hand ?? []);
    const keys = [...this.keys];
    const fitting = this.placings.filter((_, at) => held.some(({ key }) => key === keys[at]));
    if (fitting.length < this.placings.length) this.#keep(fitting);
  }

  /** @param {TableView} view @param {Placing[]} more */
  add(view, more) {
    const { melds } = arrangeAround([...this.placings, ...more], spreadOf(view));
    // A wild that has no meld yet waits for the next.
    this.#keep(placingsIn(melds).map(({ card, rank }) =>
      (rank === "WILD" && !view.options.wild_books ? { card } : { card, rank })));
  }

  /**
   * @param {TableView} view
   * @param {Card[]} selected They count too, since opening lays them as well.
   * @param {import("./board.js").Taps["addTo"]} addTo
   */
  draw(view, selected, addTo) {
    if (!this.placings.length) return undefined;
    const { table, options } = view;
    const { melds } = arrangeAround(this.placings, spreadOf(view));
    if (isPhase(view, "play")) this.#ask({ type: "meld", melds }, view.version);
    else this.#question = this.#verdict = "";
    const points = pointsOf(cardsIn(melds), options);
    const more = selected.length ? `, and ${pointsOf(selected, options)} selected` : "";
    return h("div", { class: "opening", role: "group", "aria-label": "Your opening" },
      h("div", { class: "melds" }, melds.map((meld) =>
        h("div", { key: meld.rank, class: "staged" },
          meldOf({ ...meld, book: null }, addTo?.({ ...meld, book: null })),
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
    this.#keep(this.placings.filter((placing) => (placing.rank ?? "WILD") !== rank));
    this.#dealer.say("");
  }

  /** @param {Placing[]} placings */
  #keep(placings) {
    this.placings = placings;
    if (placings.length) thisTab.set(this.#shelfName, placings);
    else thisTab.remove(this.#shelfName);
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
