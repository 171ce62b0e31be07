// What the server says of a seat now. It is stored apart from the ticket, since a look from the
// lobby is not play, and must not change what was kept from play.

import { lasting } from "../page/storage.js";
import { counted, listed, namesIn } from "../page/words.js";
import { isRefused, request, requestOnce } from "./http.js";
import { signedIn } from "./player.js";
import { STANDING } from "./tickets.js";

/** As last heard, unless the seat has been played since. @param {Ticket} ticket */
export function standingOf({ id, seat, seenAt }) {
  /** @type {Standing | undefined} */
  const standing = lasting.get(`${STANDING}${id}.${seat}`);
  return standing && standing.checkedAt >= seenAt ? standing : undefined;
}

/** @param {View | GameSummary} game @param {number} [seat] */
export function standingIn({ status, turn, result, seats }, seat) {
  const names = namesIn({ seats });
  const others = [...seats.keys()].filter((each) => each !== seat);
  const named = others.filter((each) => seats[each].kind !== "open" || seats[each].name);
  const vacant = others.length > named.length && counted(others.length - named.length, "open seat");
  return {
    status,
    turn,
    result,
    names,
    others: listed([...named.map((each) => names[each]), ...vacant ? [vacant] : []]),
    hasResigned: seat !== undefined && seats[seat].resigned,
    openSeats: seats.filter(({ kind }) => kind === "open").length,
  };
}

/** One try, which throws if the server can't say. @param {Ticket} ticket */
export async function checkSeat(ticket) {
  const standing = { ...await lookAt(ticket), checkedAt: Date.now() };
  lasting.set(`${STANDING}${ticket.id}.${ticket.seat}`, standing);
  return standing;
}

/** Before the deal. @param {string} id @param {number} seat @param {string} [token] */
export async function leaveSeat(id, seat, token) {
  try {
    await request(`games/${id}/seats/${seat}`, { method: "DELETE", token });
  } catch (error) {
    // Leaving ends the token, so this is also the answer to a repeat.
    const isOver = isRefused(error, 409) && error.code === "game_over";
    if (!isOver && !isRefused(error, 401, 403, 404)) throw error;
  }
}

/** @param {Ticket} ticket @returns {Promise<Omit<Standing, "checkedAt">>} */
async function lookAt(ticket) {
  const token = ticket.token ?? signedIn()?.token;
  try {
    /** @type {View} */
    const view = await requestOnce(`games/${ticket.id}`, { token });
    return { ...standingIn(view, ticket.seat), isHost: view.host_seat === ticket.seat };
  } catch (error) {
    // A 404 without a code is a proxy's, and says nothing of the game.
    if (isRefused(error, 404) && error.code) return { lost: "gone" };
    if (isRefused(error, 401, 403) && error.code) return { lost: await whyRefused(ticket) };
    throw error;
  }
}

/** A dead token can't read the log, but a spectator's can. @param {Ticket} ticket */
async function whyRefused({ id, seat, status, version, spectatorToken: token }) {
  if (status !== "waiting") return "revoked";
  if (!token) return "unknown";
  /** @type {{entries: Entry[]}} */
  const { entries } = await requestOnce(`games/${id}/events?after=${version}`, { token });
  const [departure] = entries.flatMap(({ events }) => events)
    .flatMap((event) => (event.type === "seat_left" && event.seat === seat ? event : []));
  if (!departure) return "revoked";
  return departure.removed ? "removed" : "left";
}
