// The seats that this browser holds. A tab's address says which one it is sitting in.

import { lasting } from "../page/storage.js";
import { namesIn } from "../page/words.js";
import { signedIn } from "./player.js";

const PREFIX = "seat.";

/** @param {string} id @param {number | string} seat @returns {Ticket | undefined} */
export function findTicket(id, seat) {
  return lasting.get(`${PREFIX}${id}.${seat}`);
}

/** The guests', newest first. A player's games are listed by the server. @returns {Ticket[]} */
export function allTickets() {
  return lasting.names()
    .filter((name) => name.startsWith(PREFIX))
    .flatMap((name) => lasting.get(name) ?? [])
    .filter((ticket) => ticket.token)
    .sort((one, other) => other.seenAt - one.seenAt);
}

/** @param {Ticket} ticket */
export function forgetTicket({ id, seat }) {
  lasting.remove(`${PREFIX}${id}.${seat}`);
}

/** @param {Seated} seated @param {Kept} kept @param {string} [inviteCode] */
export function keepTicket({ id, seat, token, view }, kept, inviteCode) {
  // A player's token is stored once, so that signing out leaves no copy.
  const holder = token.startsWith("clp_") ? { player: signedIn()?.id } : { token };
  const held = findTicket(id, seat);
  if (held && held.player === holder.player) return held;
  return save({ id, seat, inviteCode, ...holder }, view, kept);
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
  const ticket = {
    ...held,
    receipt: { ...kept, head: view.head },
    game: view.game,
    names: namesIn(view),
    status: view.status,
    version: view.version,
    seenAt: Date.now(),
  };
  lasting.set(`${PREFIX}${held.id}.${held.seat}`, ticket);
  return ticket;
}
