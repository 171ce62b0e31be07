// Arranging cards into melds. Ranks compete only for the wilds, so each in turn is offered every
// number of them, and the best plan so far is kept for each number that has been used.

import { rankOf } from "../../cards/names.js";
import { BOOK_SIZE, cardsToJoin, countOf, layouts, sizeOf, SMALLEST_MELD } from "./layouts.js";
import { isWild, MELD_RANKS, without } from "./melds.js";

/** @typedef {import("./layouts.js").Count} Count */

/**
 * A card to lay. A wild has a `rank` once it has been given a meld.
 * @typedef {{card: Card, rank?: string}} Placing
 */

/**
 * What the cards are laid on.
 * @typedef {object} Spread
 * @property {MeldItem[]} melds The side's.
 * @property {Options} options
 * @property {{card: Card, matches: number}} [claim] A natural to go in one item with its matches.
 */

/**
 * @typedef {object} Arrangement
 * @property {MeldItem[]} melds
 * @property {boolean} legal If not, it is the nearest miss, for the server to explain.
 * @property {boolean} obvious Whether the player can have meant nothing else.
 */

/**
 * @typedef {object} Plan
 * @property {{rank: string, layout: Count[]}[]} parts
 * @property {number} ways How many legal plans it stands for.
 * @property {number} cost
 */

// What a player would least have meant comes first.
const COSTS = { illegal: 1e6, cardShort: 1e4, spoilsBook: 1000, unpickedRank: 20, firstWild: 2 };

/**
 * Lays all the cards and no others. Wilds that have a meld leave it only if that makes it legal.
 * @param {Placing[]} placings @param {Spread} spread
 * @returns {Arrangement}
 */
export function arrange(placings, spread) {
  const asPlaced = arrangeAround(placings, spread);
  if (asPlaced.legal) return asPlaced;
  const afresh = arrangeAround(placings.map(({ card }) => ({ card })), spread);
  return afresh.legal ? { ...afresh, obvious: false } : asPlaced;
}

/**
 * The same, but wilds that have a meld stay there.
 * @param {Placing[]} placings @param {Spread} spread
 * @returns {Arrangement}
 */
export function arrangeAround(placings, spread) {
  const loose = placings.filter((placing) => !rankFor(placing)).length;
  const picked = new Set(placings.flatMap((placing) => rankFor(placing) ?? []));
  if (spread.options.wild_books && loose >= SMALLEST_MELD && picked.size) picked.add("WILD");
  const near = bestPlan([...picked], placings, spread);
  const wide = near?.ways && near.cost < COSTS.spoilsBook
    ? near
    : bestPlan([...new Set([...picked, ...ranksOn(spread)])], placings, spread);
  const plan = wide?.ways ? wide : near ?? bestPlan(["WILD"], placings, spread);
  const { parts = [], ways = 0, cost = 0 } = plan ?? {};
  const strays = parts.some(({ rank, layout }) => layout.length > 0 && !picked.has(rank)
    && (picked.size > 0 || rank !== "WILD"));
  return {
    melds: dealtOut(parts, placings, spread),
    legal: ways > 0,
    obvious: ways === 1 && cost < COSTS.spoilsBook && !strays,
  };
}

/**
 * The ranks that a wild could go on, with the other cards laid as well.
 * @param {Card} wild @param {Card[]} others @param {Spread} spread
 */
export function placesFor(wild, others, spread) {
  const rest = others.map((card) => ({ card }));
  const ranks = [...rest.map(rankFor), ...ranksOn(spread)];
  return MELD_RANKS.filter((rank) =>
    ranks.includes(rank) && arrangeAround([{ card: wild, rank }, ...rest], spread).legal);
}

/**
 * Where books close, there may be a choice of how many of one rank's wilds go in the first.
 * @param {MeldItem} all The cards for that rank. @param {Spread} spread
 */
export function waysToLay(all, spread) {
  const { rank, cards } = all;
  return layoutsOn(rank, countOf(cards), spread)
    .filter(([first], place, found) => first.wilds !== found[place - 1]?.[0].wilds)
    .map((layout) => dealtOut([{ rank, layout }], placingsIn([all]), spread));
}

/** @param {MeldItem[]} melds */
export function placingsIn(melds) {
  return melds.flatMap(({ rank, cards }) => cards.map((card) => ({ card, rank })));
}

/** @param {Placing} placing */
function rankFor({ card, rank }) {
  return isWild(card) ? rank : rankOf(card);
}

/** @param {Spread} spread */
function ranksOn({ melds }) {
  return [...melds.map(({ rank }) => rank), "WILD"];
}

/** @param {string} rank @param {Placing[]} placings */
function cardsFor(rank, placings) {
  return placings.filter((placing) => rankFor(placing) === rank).map(({ card }) => card);
}

/**
 * @param {string[]} ranks @param {Placing[]} placings @param {Spread} spread
 * @returns {Plan | undefined}
 */
function bestPlan(ranks, placings, spread) {
  const loose = placings.filter((placing) => !rankFor(placing)).length;
  /** By the number of loose wilds used. @type {Plan[]} */
  let plans = [{ parts: [], ways: 1, cost: 0 }];
  for (const rank of ranks) {
    const own = countOf(cardsFor(rank, placings));
    /** @type {Plan[]} */
    const longer = [];
    for (let extra = 0; extra <= loose; extra++) {
      const offer = planFor(rank, own, extra, spread);
      plans.slice(0, loose - extra + 1).forEach(({ parts, ways, cost }, used) => {
        const rival = longer[used + extra];
        const plan = { parts: [...parts, ...offer.parts], cost: cost + offer.cost };
        const best = rival && rival.cost <= plan.cost ? rival : plan;
        longer[used + extra] = { ...best, ways: ways * offer.ways + (rival?.ways ?? 0) };
      });
    }
    plans = longer;
  }
  return plans[loose];
}

/**
 * One rank's own cards, with some of the loose wilds.
 * @param {string} rank @param {Count} own @param {number} extra @param {Spread} spread
 * @returns {Plan}
 */
function planFor(rank, own, extra, spread) {
  const before = countOf(cardsToJoin(rank, spread.melds, spread.options));
  const laid = { ...own, wilds: own.wilds + extra };
  const found = layoutsOn(rank, laid, spread);
  const [layout = [laid]] = found;
  const short = Math.max(SMALLEST_MELD - sizeOf(before) - sizeOf(laid), 0);
  const firstWild = extra > 0 && rank !== "WILD" && !before.wilds && !own.wilds;
  const spoils = firstWild && layout[0].wilds > 0 && before.naturals + own.naturals >= BOOK_SIZE;
  const cost = (found.length ? 0 : COSTS.illegal + short * COSTS.cardShort)
    + (spoils ? COSTS.spoilsBook : 0)
    + (extra && !sizeOf(own) ? COSTS.unpickedRank : 0)
    + (firstWild ? COSTS.firstWild : 0);
  return { parts: [{ rank, layout }], ways: found.length, cost };
}

/** @param {string} rank @param {Count} laid @param {Spread} spread */
function layoutsOn(rank, laid, { melds, options, claim }) {
  const matches = claim && rankOf(claim.card) === rank ? claim.matches : undefined;
  return layouts(rank, countOf(cardsToJoin(rank, melds, options)), laid, options).filter((layout) =>
    matches === undefined || layout.some(({ naturals }) => naturals > matches));
}

/**
 * Turns a plan's numbers back into cards.
 * @param {Plan["parts"]} parts @param {Placing[]} placings @param {Spread} spread
 * @returns {MeldItem[]}
 */
function dealtOut(parts, placings, { claim }) {
  const loose = placings.filter((placing) => !rankFor(placing)).map(({ card }) => card);
  return parts.flatMap(({ rank, layout }) => {
    const own = cardsFor(rank, placings);
    const wilds = own.filter(isWild);
    const claimed = claim && own.includes(claim.card) ? [claim.card] : [];
    const naturals = without(own, [...wilds, ...claimed]);
    const longest = Math.max(...layout.map((count) => count.naturals));
    return layout.map((count) => {
      const cards = count.naturals === longest ? claimed.splice(0) : [];
      cards.push(...naturals.splice(0, count.naturals - cards.length));
      cards.push(...wilds.splice(0, count.wilds));
      cards.push(...loose.splice(0, sizeOf(count) - cards.length));
      return { rank, cards };
    });
  });
}
