// Taking a token from the address, and giving it up.

import { isRefused } from "../api/http.js";
import { cancelSearch, forgetSearch, searchOf } from "../api/matchmaking.js";
import { playerOf, signedIn, signIn, signOut } from "../api/player.js";
import { revisit } from "../page/address.js";
import { confirmThen } from "../page/confirm.js";
import { h, patch } from "../page/dom.js";
import { visible } from "../page/labels.js";
import { button, note } from "../page/widgets.js";
import { dropOfferedToken, offeredToken } from "./offered-token.js";

const NOT_A_TOKEN = "It does not hold a player token.";

/** @param {Player} player */
export function nameOf({ name, id }) {
  return visible(name ?? "") || id;
}

/**
 * Signs in whoever the address names, if anyone.
 * @param {HTMLElement} root
 * @param {AbortSignal} signal
 */
export async function acceptToken(root, signal) {
  const token = offeredToken();
  if (token === undefined) return;
  const player = await judge(token, signal);
  const present = signedIn();
  if (!present || present.id === player.id) signIn(player);
  else if (await choose(root, present, player)) {
    stopSearching(present);
    signIn(player);
  }
  dropOfferedToken();
  root.replaceChildren();
}

/** @param {Player} player */
export function confirmSigningOut(player) {
  confirmThen({
    question: "Sign out?",
    outcome: "Your games go on, and their clocks run. You will need a new link to come back.",
    no: "Stay",
    yes: "Yes, sign out",
  }, () => {
    stopSearching(player);
    signOut();
    revisit();
  });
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
  return `${nameOf(player)} is no longer signed in. ${refusal.message} `
    + "A new link from the app or site that sent you here leads back to your games.";
}

/** Or a stranger would be dealt a game with nobody. @param {Player} player */
function stopSearching(player) {
  const search = searchOf(player);
  // If the server can't be told, the ticket soon expires.
  if (search) cancelSearch(player, search).then(() => forgetSearch(player, search), () => {});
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
  dropOfferedToken();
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
