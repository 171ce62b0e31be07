// Asking: tap a rank, then a player.

import { Hand } from "../../cards/hand.js";
import { plural, rankOf, sorted } from "../../cards/names.js";
import { h } from "../../page/dom.js";
import { nameTag } from "../../page/name-tag.js";
import { button, dialog } from "../../page/widgets.js";
import { aroundTheTable } from "../../table/seats.js";
import { board } from "./board.js";

/** @implements {Controls<GoFishTable>} */
export class Asking {
  #hand = new Hand();
  #rank = "";
  #dealer;

  /** @param {Dealer} dealer */
  constructor(dealer) {
    this.#dealer = dealer;
  }

  /** @param {Scene<GoFishTable>} scene */
  draw(scene) {
    const { view, names } = scene;
    const cards = sorted(view.table.hand ?? []);
    this.#hand.hold(cards);
    this.#hand.pickOnly(cards.filter((card) => rankOf(card) === this.#rank));
    const asks = new Map(view.legal_moves.flatMap((move) =>
      move.type === "ask" && move.rank === this.#rank && move.target !== undefined
        ? [[move.target, () => this.#dealer.play(move)]]
        : []));
    const unheld = [...new Set(view.legal_moves.flatMap((move) =>
      (move.type === "ask" && !cards.map(rankOf).includes(move.rank) ? [move.rank] : [])))];
    return {
      board: board(scene, asks),
      prompt: asks.size ? `Who has ${plural(this.#rank)}? Tap a player.` : "Tap a rank to ask for.",
      actions: [
        ...aroundTheTable(view).slice(0, -1).map((seat) =>
          button(`Ask ${names[seat]}`, () => asks.get(seat)?.(), {
            primary: true,
            off: !asks.has(seat),
            shown: h("span", { class: "ask" }, h("span", {}, "Ask "), nameTag(names, seat)),
          })),
        unheld.length > 0 && button("Another rank", () => this.#chooseAmong(unheld)),
      ],
      hand: this.#hand.draw(({ card }) => {
        this.#rank = rankOf(card) === this.#rank ? "" : rankOf(card);
        this.#dealer.say("");
      }),
    };
  }

  /** @param {Api<"Hint">} hint */
  suggest({ move, reason }) {
    if (move.type === "ask") this.#rank = move.rank;
    return reason ?? "";
  }

  clear() {
    this.#rank = "";
  }

  /** @param {string[]} ranks Those that may be asked for without holding one. */
  #chooseAmong(ranks) {
    dialog("Ask for", (close) => [
      h("div", { class: "buttons" }, ranks.map((rank) => button(plural(rank), () => {
        close();
        this.#rank = rank;
        this.#dealer.say("");
      }))),
    ]);
  }
}
