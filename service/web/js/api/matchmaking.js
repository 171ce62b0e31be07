// A player's search for opponents. It is stored before it is sent, and so outlasts the page.

import { randomUuid } from "../page/bytes.js";
import { lasting } from "../page/storage.js";
import { isRefused, Refusal, request } from "./http.js";

// Less than a request's time-out.
const WAIT_SECONDS = 15;
// After this, sending an unanswered search again might start one that nobody expects.
const RESEND_MS = 5 * 60_000;
/** Too old for the server to say how it ended. @type {SearchOutcome} */
const FORGOTTEN = { status: "forgotten", game_id: null };

/** One long poll serves every screen, or each change of screen would tie up a connection. */
const waits = /** @type {Map<string, Promise<SearchOutcome>>} */ (new Map());

/** @param {Player} player @returns {Search | undefined} */
export function searchOf(player) {
  return lasting.get(nameFor(player));
}

/** @param {Player} player @param {Wish} wish @returns {Search} */
export function startSearch(player, wish) {
  // Another tab may have begun one.
  const search = searchOf(player) ?? { wish, key: randomUuid(), since: Date.now() };
  lasting.set(nameFor(player), search);
  return search;
}

/** Waits for its end. @param {Player} player @param {Search} search */
export function outcomeOf(player, search) {
  const name = search.key + player.token;
  const wait = waits.get(name) ?? settle(player, search, async (ticketId) => {
    const how = { token: player.token, signal: new AbortController().signal };
    for (;;) {
      const ticket = await request(`matchmaking/${ticketId}?wait=${WAIT_SECONDS}`, how);
      if (ticket.status !== "searching") return ticket;
    }
  }).finally(() => waits.delete(name));
  waits.set(name, wait);
  return wait;
}

/** The match may have come first. @param {Player} player @param {Search} search */
export function cancelSearch(player, search) {
  return settle(player, search, (ticketId) =>
    request(`matchmaking/${ticketId}`, { token: player.token, method: "DELETE" }));
}

/** Once the player has been told how it ended. @param {Player} player @param {Search} search */
export function forgetSearch(player, { key }) {
  if (searchOf(player)?.key === key) lasting.remove(nameFor(player));
}

/**
 * @param {Player} player
 * @param {Search} search
 * @param {(ticketId: string) => Promise<SearchOutcome>} finish
 * @returns {Promise<SearchOutcome>}
 */
async function settle(player, search, finish) {
  try {
    if (!search.ticketId && Date.now() - search.since > RESEND_MS) return FORGOTTEN;
    return await finish(search.ticketId ?? await takeTicket(player, search));
  } catch (error) {
    if (isRefused(error, 404)) return FORGOTTEN;
    throw error;
  }
}

/** @param {Player} player @param {Search} search @returns {Promise<string>} */
async function takeTicket(player, search) {
  const { wish: body, key } = search;
  try {
    search.ticketId = (await request("matchmaking", { token: player.token, body, key })).ticket_id;
  } catch (error) {
    // Only a 4xx is sure to have started nothing.
    if (error instanceof Refusal && error.status < 500) forgetSearch(player, search);
    throw error;
  }
  if (searchOf(player)?.key === key) lasting.set(nameFor(player), search);
  return String(search.ticketId);
}

/** @param {Player} player */
function nameFor({ id }) {
  return `search.${id}`;
}
