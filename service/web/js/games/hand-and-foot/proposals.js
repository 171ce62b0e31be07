// From the cards that a player has picked to the move that they mean.

import { rankOf } from "../../cards/names.js";
import { arrange, placingsIn } from "./arranging.js";
import { cardsIn, isWild, pointsOf, without } from "./melds.js";
import { ourSide, spreadOf } from "./position.js";

/** @typedef {View<HandAndFootTable>} TableView */
/** @typedef {import("./arranging.js").Placing} Placing */

/**
 * A move that lays cards. Unless it is obvious, the player must see it before it is sent.
 * @typedef {object} Circumstances
 * @property {import("./arranging.js").Spread} spread
 * @property {Card[]} picked With a claimed card that must be melded.
 * @property {{card: Card, count: number}} [pickup]
 * @typedef {import("./arranging.js").Arrangement & Circumstances} Proposal
 */

const PAIR = 2;

/** @param {TableView} view @param {Placing[]} own @returns {Proposal} */
export function proposeMelds(view, own) {
  const spread = spreadOf(view);
  return { ...judged(view, own, spread), spread, picked: own.map(({ card }) => card) };
}

/**
 * Lays the player's own cards if they will do, and otherwise the nearest that will.
 * @param {TableView} view @param {number} place In the train. @param {Placing[]} own
 * @param {string} [rank] The meld that is meant for a claimed wild.
 * @returns {Proposal}
 */
export function proposePickup(view, place, own, rank) {
  const { table: { train, hand }, options } = view;
  const card = train[place];
  const pickup = { card, count: countFrom(view, place) };
  const topOnly = options.train_pickup === "top_card";
  // Otherwise the pair is only shown, and a side that has opened need lay nothing.
  const wanted = topOnly ? [...own, { card, rank }] : ourSide(view).opened ? [] : own;
  const picked = wanted.map((placing) => placing.card);
  const matches = matchesFor(view, card);
  const claim = topOnly && !isWild(card) ? { card, matches } : undefined;
  const spread = { ...spreadOf(view), claim };
  /** @param {Card[]} cards */
  const matching = (cards) => cards.filter((each) => rankOf(each) === rankOf(card));
  /** Those in the hand that are not picked. */
  const spare = matching(without(hand ?? [], own.map((placing) => placing.card)));

  /** @param {Placing[]} placings @returns {Proposal} */
  const attempt = (placings) => {
    const laid = matching(placings.map((placing) => placing.card)).length;
    const earned = (topOnly ? laid - 1 : matching(hand ?? []).length - laid) >= matches;
    const arrangement = judged(view, placings, spread);
    const legal = arrangement.legal && earned && mayBeClaimed(card, options);
    return { ...arrangement, legal, spread, picked, pickup };
  };
  const asPicked = attempt(wanted);
  const listed = listedPickup(view, place);
  if (asPicked.legal || !mayBeClaimed(card, options)) return asPicked;

  const ofRank = wanted.filter((placing) => rankOf(placing.card) === rankOf(card));
  const kept = ofRank.slice(0, Math.max(matches - spare.length, 0));
  const added = spare.slice(0, Math.max(matches + 1 - ofRank.length, 0));
  const theirs = placingsIn(listed?.melds ?? []);
  /** @param {Card[]} cards */
  const plus = (cards) => [...wanted, ...cards.map((each) => ({ card: each }))];
  const nearest = [
    topOnly ? plus(added) : wanted.filter((placing) => !kept.includes(placing)),
    ...(listed && topOnly ? [plus(without(cardsIn(listed.melds ?? []), picked))] : []),
    ...(listed ? [theirs] : []),
  ].map(attempt).find(({ legal }) => legal);
  return nearest ? { ...nearest, obvious: false } : asPicked;
}

/** @param {TableView} view @param {number} place */
export function listedPickup(view, place) {
  return view.legal_moves.flatMap((move) => (move.type === "take_train" ? [move] : []))
    .find(({ count }) => count === countFrom(view, place));
}

/** @param {Pick<Proposal, "melds" | "pickup">} proposal @returns {Move} */
export function moveOf({ melds, pickup }) {
  return pickup ? { type: "take_train", count: pickup.count, melds } : { type: "meld", melds };
}

/**
 * An opening also has its minimum to reach.
 * @param {TableView} view @param {Placing[]} placings @param {Proposal["spread"]} spread
 */
function judged(view, placings, spread) {
  const arrangement = arrange(placings, spread);
  const points = pointsOf(cardsIn(arrangement.melds), view.options);
  const opens = ourSide(view).opened || (placings.length > 0 && points >= view.table.minimum);
  return { ...arrangement, legal: arrangement.legal && opens };
}

/** How many cards come with a claim. @param {TableView} view @param {number} place */
function countFrom({ table: { train }, options }, place) {
  if (options.train_pickup !== "top_card") return train.length - place;
  return Math.min(options.train_limit || train.length, train.length);
}

/** @param {Card} card @param {Options} options */
function mayBeClaimed(card, options) {
  return isWild(card) ? Boolean(options.claim_wilds) : rankOf(card) !== "3";
}

/** How many of its rank it takes to claim a card. @param {TableView} view @param {Card} card */
function matchesFor(view, card) {
  const needs = isWild(card) ? "pair" : view.options.pickup_needs;
  if (needs === "one") return 1;
  const unfinished = ourSide(view).melds.some(({ rank, book }) => rank === rankOf(card) && !book);
  return needs === "pair_or_meld" && unfinished ? 0 : PAIR;
}
