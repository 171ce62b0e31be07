// Which credential a request goes with. One that has to be asked for is kept for this tab only.

import { h } from "../page/dom.js";
import { thisTab } from "../page/storage.js";
import { button, dialog, field, form, submit } from "../page/widgets.js";
import { isRefused, request } from "./http.js";
import { signedIn } from "./player.js";
import { findTicket, heldTicket, keepTicket, ticketIn } from "./tickets.js";

const API_KEY = { name: "key", label: "API key", why: "This server needs one to start a game." };

/** @template T @param {(key: string | undefined) => Promise<T>} attempt */
export function withApiKey(attempt, why = API_KEY.why) {
  return withCredential({ ...API_KEY, why }, attempt);
}

/** Resolves to a key that works, or to none if the server has none. @param {AbortSignal} signal */
export function asOperator(signal) {
  const why = "Only the operator may look players up. The key is kept until this tab closes.";
  return withApiKey((token) => request("games?limit=1", { token, signal }).then(() => token), why);
}

/** Whether it holds a token, or is this tab's API key. @param {string} typed */
export function isCredential(typed) {
  return /\bcl[tp]_/.test(typed) || typed.trim() === thisTab.get(API_KEY.name);
}

export function forgetApiKey() {
  // It may also have been given to open one game.
  const key = thisTab.get(API_KEY.name);
  for (const name of thisTab.names()) if (thisTab.get(name) === key) thisTab.remove(name);
}

/**
 * With the token of the player who is signed in, or else as a guest.
 * @template T
 * @param {(token: string | undefined) => Promise<T>} attempt
 */
export function asPlayer(attempt) {
  return attempt(signedIn()?.token);
}

/**
 * By a guest's ticket, or as the player who is signed in, or else by whatever the visitor has.
 * @param {string} id
 * @param {string | undefined} seat
 * @param {AbortSignal} signal
 * @returns {Promise<Admission>}
 */
export async function admit(id, seat, signal) {
  /** @param {string | undefined} token @returns {Promise<Admission>} */
  const enter = async (token) => {
    return { view: await request(`games/${id}`, { token, signal }), token, ticket: undefined };
  };
  const ticket = seat === undefined ? undefined : findTicket(id, seat);
  if (ticket?.token) return { ...await enter(ticket.token), ticket };
  const player = signedIn();
  if (player) {
    try {
      const admission = await enter(player.token);
      return { ...admission, ticket: ticketOf(player, admission.view) };
    } catch (error) {
      // One who was waiting here has lost their seat, and should hear that.
      if (!isRefused(error, 403) || heldTicket(id)?.status === "waiting") throw error;
    }
  }
  const why = ticketIn(id)?.token
    ? "This address is not that of your own seat, which is listed on the first screen."
    : `${player ? "You have" : "This browser holds"} no seat in this game.`;
  return withCredential({ name: `key.${id}`, label: "Token or API key", why }, enter);
}

/**
 * A seat from quick match or another device gets one now, unless it is too late to keep anything.
 * @param {Player} player
 * @param {View} view
 */
function ticketOf({ id: player, token }, view) {
  const { id, you: seat, commitment } = view;
  if (seat !== null && !view.result) return keepTicket({ id, seat, token, view }, { commitment });
  // The view of one who has resigned doesn't say which seat was theirs.
  return view.seats.map((_, each) => findTicket(id, each)).find((it) => it?.player === player);
}

/**
 * @template T
 * @param {typeof API_KEY} wanted
 * @param {(credential: string | undefined) => Promise<T>} attempt
 * @returns {Promise<T>}
 */
async function withCredential({ name, label, why }, attempt) {
  try {
    return await attempt(thisTab.get(name) ?? thisTab.get(API_KEY.name));
  } catch (error) {
    if (!isRefused(error, 401)) throw error;
  }
  return new Promise((resolve, reject) => {
    const input = h("input", { type: "password", autocomplete: "off" });
    const prompt = dialog(`${label} needed`, (close) => form(async () => {
      const credential = input.value.trim();
      if (!/^[!-~]+$/.test(credential)) throw new Error("Enter it in ASCII, with no spaces.");
      resolve(await attempt(credential));
      thisTab.set(name, credential);
      close();
    }, field(label, input, why), [submit("Continue"), button("Cancel", close)]));
    prompt.addEventListener("close", () => reject(new Error(why)));
  });
}
