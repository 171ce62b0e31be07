// Where a replay can stop, and what is on the table there.

import { namesIn } from "../page/words.js";

/**
 * An entry that ends a round and deals the next has two stops.
 * @param {Entry[]} entries
 * @returns {Stop[]}
 */
export function stopsIn(entries) {
  return entries.flatMap(({ seq: at, move, events }) => {
    const dealsAgain = move && events.some(({ type }) => type === "dealt");
    return (dealsAgain ? [true, false] : [false]).map((beforeDeal) => ({ at, beforeDeal }));
  });
}

/**
 * The part of an entry that happened since the stop before.
 * @param {Entry} entry
 * @param {Stop} stop
 * @returns {Entry}
 */
export function partAt(entry, { beforeDeal }) {
  const deal = entry.move ? entry.events.findIndex(({ type }) => type === "dealt") : -1;
  if (deal < 0) return entry;
  return beforeDeal
    ? { ...entry, events: entry.events.slice(0, deal) }
    : { ...entry, by: "server", seat: null, events: entry.events.slice(deal) };
}

/**
 * @param {Source} source
 * @param {Stop} stop
 * @param {number | undefined} viewer With none, all hands are open.
 * @returns {Promise<Scene>}
 */
export async function sceneAt({ record: { entries }, view: last, viewsAt }, stop, viewer) {
  const seats = viewer === undefined ? [...last.seats.keys()] : [viewer];
  const views = await viewsAt(stop, seats);
  const dealtBy = stop.beforeDeal ? stop.at - 1 : stop.at;
  return {
    view: { ...views[0], you: viewer ?? null, legal_moves: [] },
    names: namesIn(last),
    entry: partAt(entries[stop.at - 1], stop),
    hands: last.seats.map((_, seat) => views[seats.indexOf(seat)]?.table?.hand ?? null),
    feet: viewer === undefined ? feetIn(entries.slice(0, dealtBy)) : undefined,
  };
}

/** No view shows a foot, but each follows its hand in the round's deck. @param {Entry[]} entries */
function feetIn(entries) {
  /** @type {Card[][]} */
  const feet = [];
  /** @type {Card[]} */
  let deck = [];
  for (const event of entries.flatMap(({ events }) => events)) {
    if (event.type === "dealt") deck = [...(event.deck ?? [])];
    if (event.type === "hand_dealt") {
      feet[event.seat] = deck.splice(0, event.count + (event.foot ?? 0)).slice(event.count);
    }
  }
  return feet;
}
