// Sitting down. The commitment is kept before any entropy is sent, so that the server has
// chosen its seed without knowing what the player will add to it.

import { randomHex } from "../page/bytes.js";
import { asPlayer, withApiKey } from "./credentials.js";
import { request } from "./http.js";
import { signedIn } from "./player.js";
import { keepTicket } from "./tickets.js";

/** @param {{seats: object[]}} game Its first seat is open, for the host. @param {string} name */
export async function host(game, name) {
  const player = signedIn();
  const [first, ...others] = game.seats;
  const body = { ...game, seats: [{ ...first, player_id: player?.id }, ...others] };
  const created = await (player ? asPlayer : withApiKey)((token) =>
    request("games", { token, body }));
  return join(created.invite_code, created.view, name);
}

/** @param {string} inviteCode @param {View} preview @param {string} name */
export async function join(inviteCode, { commitment }, name) {
  const entropy = randomHex();
  const body = { invite_code: inviteCode, name, entropy };
  const seated = await asPlayer((token) => request("join", { token, body }));
  return keepTicket(seated, { commitment, entropy }, inviteCode);
}

/**
 * It does not ask for the commitment first, so this entropy is not kept.
 * @param {Admission} admission
 */
export async function rematch({ view, token }) {
  const body = { entropy: randomHex() };
  const seated = await request(`games/${view.id}/rematch`, { token, body });
  return keepTicket(seated, { commitment: seated.view.commitment });
}
