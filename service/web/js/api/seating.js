// Sitting down. The commitment is kept before any entropy is sent, so that the server has
// chosen its seed without knowing what the player will add to it.

import { randomHex } from "../page/bytes.js";
import { withApiKey } from "./credentials.js";
import { request } from "./http.js";
import { keepTicket } from "./tickets.js";

/** @param {object} game Its first seat is open, for the host. @param {string} name */
export async function host(game, name) {
  const created = await withApiKey((token) => request("games", { token, body: game }));
  return join(created.invite_code, created.view, name);
}

/** @param {string} inviteCode @param {View} preview @param {string} name */
export async function join(inviteCode, { commitment }, name) {
  const entropy = randomHex();
  const seated = await request("join", { body: { invite_code: inviteCode, name, entropy } });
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
