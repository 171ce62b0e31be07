// Sitting down. The commitment is kept before any entropy is sent, so that the server has
// chosen its seed without knowing what the player will add to it.

import { randomUuid } from "../page/bytes.js";
import { awaitBooking, holding, newBooking, openBookings, settle } from "./bookings.js";
import { withApiKey } from "./credentials.js";
import { Refusal, request } from "./http.js";
import { signedIn } from "./player.js";
import { keepTicket } from "./tickets.js";

// Others can withdraw and offer again between our two requests, though hardly this often.
const MOST_COMMITMENTS = 3;
const OVERTAKEN = ["commitment_changed", "already_seated"];

/**
 * @param {{seats: object[]}} game Its first seat is open, for the host.
 * @param {string} name
 * @param {AbortSignal} signal
 */
export function host(game, name, signal) {
  const player = signedIn()?.id;
  const [first, ...others] = game.seats;
  const body = { ...game, seats: [{ ...first, player_id: player }, ...others] };
  return takeSeat(newBooking({ creation: { key: randomUuid(), body }, name, player }), signal);
}

/**
 * @param {View} preview
 * @param {Pick<Booking, "inviteCode" | "name" | "seat" | "player">} wish
 * @param {AbortSignal} signal
 */
export function join({ id, commitment }, wish, signal) {
  const unanswered = openBookings().find(({ gameId }) => gameId === id);
  return takeSeat(unanswered ?? newBooking({ ...wish, gameId: id, commitment }), signal);
}

/** @param {Admission} admission @param {AbortSignal} signal */
export async function rematch({ view: { id: rematchOf }, token }, signal) {
  const player = signedIn();
  const holder = player && player.token === token ? { player: player.id } : { token };
  for (let tries = 1; ; tries++) {
    const unanswered = openBookings().find((it) =>
      it.rematchOf === rematchOf && it.player === holder.player && it.token === holder.token);
    try {
      return await takeSeat(unanswered ?? newBooking({ rematchOf, ...holder }), signal);
    } catch (error) {
      // The server has now seen that entropy, so the next booking has its own.
      const isOvertaken = error instanceof Refusal && OVERTAKEN.includes(error.code ?? "");
      if (!isOvertaken || tries === MOST_COMMITMENTS) throw error;
    }
  }
}

/**
 * For the person at this tab, who may reload it.
 * @param {Booking} booking
 * @param {AbortSignal} signal
 */
export function takeSeat(booking, signal) {
  awaitBooking(booking, signal);
  return carryOut(booking, signal);
}

/** Goes on from wherever it had got to. @param {Booking} begun @param {AbortSignal} signal */
export async function carryOut(begun, signal) {
  const token = begun.player ? signedIn()?.token : begun.token;
  const told = begun.commitment ? {} : await askForCommitment(begun, token, signal);
  const booking = { ...begun, ...told };
  const { key, inviteCode, rematchOf, name, seat, commitment, entropy } = booking;
  const [path, body] = rematchOf
    ? [`games/${rematchOf}/rematch`, { commitment, entropy }]
    : ["join", { invite_code: inviteCode, name, seat, entropy }];
  const ticket = await holding(booking, async () => {
    /** @type {Seated} */
    const seated = await request(path, { token, body, key, signal });
    if (entropy) return keepTicket(seated, { commitment, entropy }, inviteCode);
    // A commitment that is first heard after the end proves nothing.
    return keepTicket(seated, seated.view.result ? {} : { commitment });
  });
  settle(booking);
  return ticket;
}

/**
 * @param {Booking} booking
 * @param {string | undefined} token
 * @param {AbortSignal} signal
 * @returns {Promise<Partial<Booking>>}
 */
async function askForCommitment(booking, token, signal) {
  const { creation, rematchOf, player } = booking;
  if (!creation) {
    const path = `games/${rematchOf}/rematch/commitment`;
    const reply = await holding(booking, () => request(path, { token, body: {}, signal }));
    // Entropy that is accepted must be in the record, so none is sent for a seat that has its own.
    return { commitment: reply.commitment, ...(reply.seated && { entropy: undefined }) };
  }
  /** @param {string | undefined} credential */
  const create = (credential) => {
    // Again, if a server that wanted a key has refused it once.
    awaitBooking(booking, signal);
    return holding(booking, () => request("games", { ...creation, token: credential, signal }));
  };
  const { id, invite_code: inviteCode, view } = await (player ? create(token) : withApiKey(create));
  return { gameId: id, inviteCode, seat: 0, commitment: view.commitment };
}
