// What cards are in Hand and Foot: their order, their points, and which are wild.

import { isRed, JOKER, RANKS, rankOf, sorted } from "../../cards/names.js";

const WILD_RANKS = ["2", JOKER];
export const MELD_RANKS = [...RANKS.slice(3), "A", "WILD"];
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

/** Takes away one copy for each of `gone`. @param {Card[]} cards @param {Card[]} gone */
export function without(cards, gone) {
  const left = [...cards];
  for (const card of gone) if (left.includes(card)) left.splice(left.indexOf(card), 1);
  return left;
}

/** One item for each rank. @param {MeldItem[]} melds @returns {MeldItem[]} */
export function merged(melds) {
  return [...new Set(melds.map(({ rank }) => rank))].map((rank) =>
    ({ rank, cards: cardsIn(melds.filter((meld) => meld.rank === rank)) }));
}

/** @param {MeldItem[]} melds */
export function cardsIn(melds) {
  return melds.flatMap(({ cards }) => cards);
}
