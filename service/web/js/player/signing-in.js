// Taking a token from the address, and giving it up.

import { serverNow } from "../api/http.js";
import { isRefused, playerOf, signedIn, signIn, signOut } from "../api/player.js";
import { takeToken } from "../page/address.js";
import { h, patch } from "../page/dom.js";
import { thisTab } from "../page/storage.js";
import { button, note } from "../page/widgets.js";

const OFFERED = "offered-token";
const NOT_A_TOKEN = "It does not hold a player token.";

/** @param {Player} player */
export function nameOf({ name, id }) {
  return name ?? id;
}

/**
 * Signs in whoever the address names, if anyone.
 * @param {HTMLElement} root
 * @param {AbortSignal} signal
 */
export async function acceptToken(root, signal) {
  const token = takeToken() ?? thisTab.get(OFFERED);
  if (token === undefined) return;
  // Until the server has judged it, or a reload would lose it.
  thisTab.set(OFFERED, token);
  const player = await judge(token, signal);
  const present = signedIn();
  if (!present || present.id === player.id || await choose(root, present, player)) signIn(player);
  thisTab.remove(OFFERED);
  root.replaceChildren();
}

/**
 * Signs the player out if their token is what the server refused.
 * @param {unknown} error
 * @returns {Promise<string | undefined>} Why, if it did.
 */
export async function signOutIfRefused(error) {
  const player = signedIn();
  if (!player || !isRefused(error, 401)) return undefined;
  const refusal = await playerOf(player.token).catch((failure) => failure);
  if (!isRefused(refusal, 401) || signedIn()?.token !== player.token) return undefined;
  signOut();
  const cause = Date.parse(player.expiresAt) <= serverNow() ? "has expired" : "was revoked";
  return `The sign-in of ${nameOf(player)} ${cause}. `
    + "To get back to your games, open a new link from the app or site that sent you here.";
}

/** @param {string} token @param {AbortSignal} signal */
async function judge(token, signal) {
  let reason = NOT_A_TOKEN;
  try {
    if (/^[!-~]+$/.test(token)) return await playerOf(token, signal);
  } catch (error) {
    if (!isRefused(error, 400, 401, 403)) throw error;
    if (error.status === 401) reason = error.message;
  }
  thisTab.remove(OFFERED);
  throw new Error(`That link can't sign you in. ${reason}`);
}

/**
 * Whether to change players. Anyone can send a link, so one never does that unasked.
 * @param {HTMLElement} root
 * @param {Player} present
 * @param {Player} other
 * @returns {Promise<boolean>}
 */
function choose(root, present, other) {
  const alike = nameOf(present) === nameOf(other);
  const [stays, comes] = [present, other].map((it) => nameOf(it) + (alike ? ` (${it.id})` : ""));
  return new Promise((resolve) => patch(root, note("Change player?",
    h("p", {}, `${stays} is signed in here, and this link is for ${comes}. `
      + `Changing signs ${stays} out in every tab of this browser.`),
    h("div", { class: "buttons wrapping" },
      button(`Sign in as ${comes}`, () => resolve(true), { primary: true }),
      button(`Stay as ${stays}`, () => resolve(false))))));
}
