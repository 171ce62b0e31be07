// Asking: tap a rank, then a player.

import { Hand } from "../../cards/hand.js";
import { plural, RANKS, rankOf, sorted } from "../../cards/names.js";
import { h } from "../../page/dom.js";
import { tagged } from "../../page/name-tag.js";
import { button } from "../../page/widgets.js";
import { aroundTheTable } from "../../table/seats.js";
import { board } from "./board.js";

const CARDS_IN_A_RANK = 4;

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
    // A game from 0.1.0 has no such option.
    const unheld = view.options.must_hold === false ? unheldRanks(view) : [];
    const choose = `Tap a rank to ask for${unheld.length ? ", held or not" : ""}.`;
    return {
      board: board(scene, asks),
      prompt: asks.size ? `Who has ${plural(this.#rank)}? Tap a player.` : choose,
      actions: aroundTheTable(view).slice(0, -1).map((seat) =>
        button(`Ask ${names[seat]}`, () => asks.get(seat)?.(), {
          primary: true,
          off: !asks.has(seat),
          shown: tagged(`Ask ${names[seat]}`, names, seat),
        })),
      hand: [
        this.#hand.draw(({ card }) => this.#pick(rankOf(card))),
        unheld.length > 0 && this.#otherRanks(unheld),
      ],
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

  /** @param {string} rank */
  #pick(rank) {
    this.#rank = rank === this.#rank ? "" : rank;
    this.#dealer.say("");
  }

  /** Without `must_hold`, a rank with no card to tap has a button. @param {string[]} ranks */
  #otherRanks(ranks) {
    return h("div", { class: "other-ranks", role: "toolbar", "aria-label": "Other ranks" },
      ranks.map((rank) => h("button", {
        key: rank,
        class: "chip",
        "aria-pressed": rank === this.#rank,
        onclick: () => this.#pick(rank),
      }, h("span", { "aria-hidden": true }, rank), h("span", { class: "unseen" }, plural(rank)))));
  }
}

/** Those not held, and not all in books. @param {View<GoFishTable>} view */
function unheldRanks({ table: { hand, players }, options }) {
  const books = players.flatMap((player) => player.books);
  return RANKS.filter((rank) => !hand?.some((card) => rankOf(card) === rank)
    && books.filter((book) => book === rank).length * options.book_size < CARDS_IN_A_RANK);
}
