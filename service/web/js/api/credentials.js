// Asking for an API key or a token, when the server wants one. It is kept for this tab only.

import { h } from "../page/dom.js";
import { thisTab } from "../page/storage.js";
import { button, dialog, field, form, submit } from "../page/widgets.js";
import { Refusal, request } from "./http.js";
import { findTicket } from "./tickets.js";

const API_KEY = { name: "key", label: "API key", why: "This server needs one to start a game." };

/** @template T @param {(key: string | undefined) => Promise<T>} attempt */
export function withApiKey(attempt) {
  return withCredential(API_KEY, attempt);
}

/**
 * @param {string} id
 * @param {string | undefined} seat
 * @param {AbortSignal} signal
 * @returns {Promise<Admission>}
 */
export function admit(id, seat, signal) {
  const ticket = seat === undefined ? undefined : findTicket(id, seat);
  /** @param {string | undefined} token */
  const enter = async (token) => {
    return { view: await request(`games/${id}`, { token, signal }), token, ticket };
  };
  if (ticket) return enter(ticket.token);
  const why = "This browser holds no seat in this game.";
  return withCredential({ name: `key.${id}`, label: "Token or API key", why }, enter);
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
    if (!(error instanceof Refusal && error.status === 401)) throw error;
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
