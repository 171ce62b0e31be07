// The player who is signed in. A browser has one at a time, in all its tabs.

import { lasting } from "../page/storage.js";
import { request } from "./http.js";

const NAME = "player";

/** @returns {Player | undefined} */
export function signedIn() {
  return lasting.get(NAME);
}

/** @param {Player} player */
export function signIn(player) {
  lasting.set(NAME, player);
}

export function signOut() {
  lasting.remove(NAME);
}

/** Throws unless the server honours it. @param {string} token @param {AbortSignal} [signal] */
export async function playerOf(token, signal) {
  /** @type {Api<"Me">} */
  const me = await request("me", { token, signal });
  return { token, id: me.player_id, name: me.name };
}
