// Cards in words.

import { listed } from "../page/words.js";

export const JOKER = "JOKER";
export const RANKS = ["A", "2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K"];
/** @type {Record<string, string>} */
export const SUITS = { C: "clubs", D: "diamonds", H: "hearts", S: "spades" };
/** @type {Record<string, string>} */
const RANK_WORDS = { A: "ace", J: "jack", Q: "queen", K: "king", JOKER: "joker", WILD: "wild" };

/** @param {Card} card */
export function rankOf(card) {
  return card === JOKER ? JOKER : card.slice(0, -1);
}

/** @param {unknown} value @returns {value is Card} */
export function isCard(value) {
  if (typeof value !== "string") return false;
  return value === JOKER || (RANKS.includes(rankOf(value)) && value.slice(-1) in SUITS);
}

/** @param {Card} card */
export function isRed(card) {
  return /[DH]$/.test(card);
}

/** @param {string} rank */
function rankName(rank) {
  return RANK_WORDS[rank] ?? rank;
}

/** @param {string} rank */
export function plural(rank) {
  return `${rankName(rank)}s`;
}

/** "Three 8s" reads better than "3 8s". @param {number} count @param {string} rank */
export function ofRank(count, rank) {
  const number = ["one", "two", "three", "four", "five", "six", "seven"][count - 1] ?? count;
  return `${number} ${count === 1 ? rankName(rank) : plural(rank)}`;
}

/** @param {Card} card */
export function cardName(card) {
  return card === JOKER ? "joker" : `${rankName(rankOf(card))} of ${SUITS[card.slice(-1)]}`;
}

/** @param {Card[]} cards */
export function theCards(cards) {
  return listed([...new Set(cards)].map((card) => {
    const copies = cards.filter((each) => each === card).length;
    if (copies === 1) return `${card === JOKER ? "a" : "the"} ${cardName(card)}`;
    return ofRank(copies, rankOf(card)) + (card === JOKER ? "" : ` of ${SUITS[card.slice(-1)]}`);
  }));
}

/** @param {Card[]} cards @param {string[]} ranks Lowest first. */
export function sorted(cards, ranks = RANKS) {
  /** @param {Card} card */
  const place = (card) => ranks.indexOf(rankOf(card));
  return [...cards].sort((one, other) => place(one) - place(other) || one.localeCompare(other));
}
