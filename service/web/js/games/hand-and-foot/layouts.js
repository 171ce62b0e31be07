// The rules of one meld, as far as the page needs them to put a move together.
// tests/browser/test_arranging.py holds them to the server's.

import { isWild } from "./melds.js";

/** @typedef {{naturals: number, wilds: number}} Count */

export const SMALLEST_MELD = 3;
export const BOOK_SIZE = 7;
/** @type {Count} */
const NOTHING = { naturals: 0, wilds: 0 };

/** @param {Card[]} cards @returns {Count} */
export function countOf(cards) {
  const wilds = cards.filter(isWild).length;
  return { naturals: cards.length - wilds, wilds };
}

/** @param {Count} count */
export function sizeOf({ naturals, wilds }) {
  return naturals + wilds;
}

/** @param {MeldItem} meld @param {Options} options */
export function isClosed({ cards }, options) {
  return options.closed_books && cards.length >= BOOK_SIZE;
}

/**
 * The cards that those of a rank would join.
 * @param {string} rank @param {MeldItem[]} melds @param {Options} options
 */
export function cardsToJoin(rank, melds, options) {
  return melds.find((meld) => meld.rank === rank && !isClosed(meld, options))?.cards ?? [];
}

/**
 * Every legal way to lay just these cards on one rank, as what goes on each meld in turn.
 * It takes more than one meld only where a book closes. Those that close a natural one come first.
 * @param {string} rank @param {Count} before @param {Count} laid @param {Options} options
 * @returns {Count[][]}
 */
export function layouts(rank, before, laid, options) {
  if (!sizeOf(laid)) return [[]];
  const room = BOOK_SIZE - sizeOf(before);
  if (!options.closed_books || sizeOf(laid) <= room) {
    return fits(rank, before, laid, options) ? [[laid]] : [];
  }
  return Array.from({ length: room + 1 }, (_, wilds) => ({ naturals: room - wilds, wilds }))
    .flatMap((closing) => {
      const naturals = laid.naturals - closing.naturals;
      const wilds = laid.wilds - closing.wilds;
      if (naturals < 0 || wilds < 0 || !fits(rank, before, closing, options)) return [];
      return layouts(rank, NOTHING, { naturals, wilds }, options).map((rest) => [closing, ...rest]);
    });
}

/** @param {string} rank @param {Count} before @param {Count} laid @param {Options} options */
function fits(rank, before, laid, options) {
  const naturals = before.naturals + laid.naturals;
  const wilds = before.wilds + laid.wilds;
  if (naturals + wilds < SMALLEST_MELD || rank === "3") return false;
  if (rank === "WILD") return options.wild_books > 0;
  // A game from 0.1.0 has neither `wilds_on_books` nor `most_wilds`.
  const { wild_limit: limit, wilds_on_books: onBooks = "any", most_wilds: cap } = options;
  const book = sizeOf(before) >= BOOK_SIZE && (before.wilds ? "unnatural" : "natural");
  if (laid.wilds && book && onBooks !== "any" && onBooks !== book) return false;
  const most = limit === "minority" ? naturals - 1 : limit === "half" ? naturals / 2 : naturals;
  return wilds <= Math.min(most, cap || most);
}
