// The seats that this browser holds. A tab's address says which one it is sitting in.

import { lasting } from "../page/storage.js";
import { namesIn } from "../page/words.js";
import { signedIn } from "./player.js";

const PREFIX = "seat.";
export const STANDING = "standing.";

/** @param {string} id @param {number | string} seat @returns {Ticket | undefined} */
export function findTicket(id, seat) {
  return lasting.get(`${PREFIX}${id}.${seat}`);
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

/**
 * Moves the kept head on to a view's. A finished game's never changes, and a head that the server
 * has disowned is kept too, so that a rewritten history can't replace the evidence.
 * @param {Ticket} ticket
 * @param {View} view
 * @param {Map<number, string?>} hashes The log's, by seq. Null stands for an undone entry.
 */
export function updateTicket({ id, seat }, view, hashes) {
  const ticket = findTicket(id, seat);
  if (!ticket || ticket.status === "finished") return;
  const { head, lostHead } = ticket.receipt;
  const logged = hashes.get(ticket.version);
  if (logged === head || logged === null) save(ticket, view, ticket.receipt);
  // An older version of a live game may only mean that another tab is ahead of this one.
  else if (view.version >= ticket.version || view.result) {
    save(ticket, view, { ...ticket.receipt, lostHead: lostHead ?? head });
  }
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
    receipt: { ...kept, head: view.head },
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
