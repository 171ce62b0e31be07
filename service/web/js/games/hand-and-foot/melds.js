// Arranging cards into melds. This guesses what a player means; the server says if it is legal.

import { isRed, JOKER, RANKS, rankOf, sorted } from "../../cards/names.js";

const WILD_RANKS = ["2", JOKER];
const LOW_TO_HIGH = [...RANKS.slice(2), "A", ...WILD_RANKS];

/** @param {Card} card */
export function isWild(card) {
  return WILD_RANKS.includes(rankOf(card));
}

/** @param {Card[]} cards */
export function inOrder(cards) {
  return sorted(cards, LOW_TO_HIGH);
}

/** @template {MeldItem} T @param {T[]} melds */
export function byRank(melds) {
  return [...melds].sort((a, b) => LOW_TO_HIGH.indexOf(a.rank) - LOW_TO_HIGH.indexOf(b.rank));
}

/** @param {Card[]} cards @param {Options} options */
export function pointsOf(cards, { card_points: points }) {
  return cards.reduce((sum, card) =>
    sum + (points[rankOf(card)] ?? points[isRed(card) ? "RED_3" : "BLACK_3"]), 0);
}

/**
 * The rank of the meld that each card is meant for. A wild goes where there are fewest cards.
 * @param {Card[]} cards
 */
export function intendedRanks(cards) {
  const placed = cards.filter((card) => !isWild(card)).map(rankOf);
  /** @param {string} rank */
  const size = (rank) => placed.filter((each) => each === rank).length;
  return cards.map((card) => {
    if (!isWild(card)) return rankOf(card);
    const [smallest = "WILD"] = [...placed].sort((one, other) => size(one) - size(other));
    placed.push(smallest);
    return smallest;
  });
}

/** @param {{card: Card, rank: string}[]} placings @returns {MeldItem[]} */
export function gathered(placings) {
  return [...new Set(placings.map(({ rank }) => rank))].map((rank) => ({
    rank,
    cards: placings.filter((each) => each.rank === rank).map(({ card }) => card),
  }));
}
