// The seats that this browser holds. A tab's address says which one it is sitting in.

import { lasting } from "../page/storage.js";
import { namesIn } from "../page/words.js";
import { signedIn } from "./player.js";
import { forgetSeen } from "./witness.js";

const PREFIX = "seat.";
export const STANDING = "standing.";

/** @param {string} id @param {number | string} seat @returns {Ticket | undefined} */
export function findTicket(id, seat) {
  return lasting.get(`${PREFIX}${id}.${seat}`);
}

/** The last that was used, whoever is signed in. @param {string} id */
export function ticketIn(id) {
  return ticketsUnder(`${PREFIX}${id}.`).sort((one, other) => one.seenAt - other.seenAt).at(-1);
}

/** The one that an address stands for. @param {string} id @param {string} [seat] */
export function heldTicket(id, seat) {
  const named = seat === undefined ? undefined : findTicket(id, seat);
  if (named?.token) return named;
  return ticketsUnder(`${PREFIX}${id}.`).find(({ player }) => player && player === signedIn()?.id);
}

/** The guests', newest first. A player's games are listed by the server. */
export function allTickets() {
  return ticketsUnder(PREFIX)
    .filter((ticket) => ticket.token)
    .sort((one, other) => other.seenAt - one.seenAt);
}

/** @param {Ticket} ticket */
export function forgetTicket({ id, seat }) {
  lasting.remove(`${PREFIX}${id}.${seat}`);
  lasting.remove(`${STANDING}${id}.${seat}`);
  forgetSeen({ id, seat });
}

/** @param {Seated} seated @param {Kept} kept @param {string} [inviteCode] */
export function keepTicket({ id, seat, token, view }, kept, inviteCode) {
  // A player's token is stored once, so that signing out leaves no copy.
  const holder = token.startsWith("clp_") ? { player: signedIn()?.id } : { token };
  const held = findTicket(id, seat);
  // Other entropy means that the seat was left, and taken afresh.
  const isSame = held && held.player === holder.player
    && (!kept.entropy || kept.entropy === held.receipt.entropy);
  if (!isSame) return save({ id, seat, inviteCode, ...holder }, view, kept);
  return store({ ...held, ...holder });
}

/** It can tell why the seat's own token has ended. @param {Ticket} held @param {string} token */
export function keepSpectatorToken({ id, seat }, token) {
  const ticket = findTicket(id, seat);
  if (ticket && !ticket.spectatorToken) store({ ...ticket, spectatorToken: token });
}

/** @param {Ticket} ticket @param {View} view */
export function updateTicket({ id, seat }, view) {
  const ticket = findTicket(id, seat);
  if (ticket && ticket.status !== "finished") save(ticket, view, ticket.receipt);
}

/** @param {"game" | "replay"} screen @param {{id: string, seat?: number}} place */
export function addressOf(screen, { id, seat }) {
  return `#/${screen}/${id}${seat === undefined ? "" : `/${seat}`}`;
}

/**
 * @param {Pick<Ticket, "id" | "seat" | "token" | "player" | "inviteCode">} held
 * @param {View} view
 * @param {Kept} kept
 * @returns {Ticket}
 */
function save(held, view, kept) {
  return store({
    ...held,
    receipt: kept,
    game: view.game,
    names: namesIn(view),
    status: view.status,
    version: view.version,
    seenAt: Date.now(),
  });
}

/** @param {Ticket} ticket */
function store(ticket) {
  lasting.set(`${PREFIX}${ticket.id}.${ticket.seat}`, ticket);
  return ticket;
}

/** @param {string} prefix @returns {Ticket[]} */
function ticketsUnder(prefix) {
  return lasting.names()
    .filter((name) => name.startsWith(prefix))
    .flatMap((name) => lasting.get(name) ?? []);
}
