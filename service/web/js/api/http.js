// Requests to the API. A POST keeps one Idempotency-Key through all its tries.

import { randomUuid } from "../page/bytes.js";
import { showTrouble } from "../page/widgets.js";

const MOST_TRIES = 6;
const TIMEOUT_MS = 20_000;
const LONGEST_BACKOFF_MS = 8000;
// The Date header counts whole seconds, so a smaller difference is only its rounding.
const CLOCK_TOLERANCE_MS = 2000;
const PASSING_STATUSES = [429, 502, 503, 504];

let serverAheadMs = 0;

/** The server's answer to a request that it did not carry out. The message is its sentence. */
export class Refusal extends Error {
  /** @param {Response} response */
  static async from(response) {
    const problem = await response.json().catch(() => null);
    const refusal = new Refusal(problem?.detail ?? `The server answered ${response.status}.`);
    refusal.status = response.status;
    refusal.retryAfterMs = 1000 * (Number(response.headers.get("Retry-After")) || 0);
    return refusal;
  }

  status = 0;
  retryAfterMs = 0;
}

/**
 * @param {string} path
 * @param {{token?: string, body?: object, signal?: AbortSignal}} how With a body, it is a POST.
 * @returns {Promise<any>}
 */
export async function request(path, { token, body, signal } = {}) {
  const posting = body && {
    method: "POST",
    body: JSON.stringify(body),
    headers: { "Content-Type": "application/json", "Idempotency-Key": randomUuid() },
  };
  for (let tries = 1; ; tries++) {
    try {
      const response = await open(path, token, {
        ...posting,
        signal: AbortSignal.timeout(TIMEOUT_MS),
      });
      const reply = response.status === 204 ? null : await response.json();
      signal?.throwIfAborted();
      if (tries > 1) showTrouble("");
      return reply;
    } catch (error) {
      signal?.throwIfAborted();
      if (!mayPass(error) || tries === MOST_TRIES) {
        if (tries > 1) showTrouble("");
        throw error instanceof Refusal ? error : new Error("The server can't be reached.");
      }
      await backOff(error, tries, signal);
    }
  }
}

/**
 * One try, which throws unless it succeeds.
 * @param {string} path
 * @param {string | undefined} token
 * @param {RequestInit} init
 */
export async function open(path, token, init) {
  const headers = new Headers(init.headers);
  if (token) headers.set("Authorization", `Bearer ${token}`);
  const response = await fetch(`v1/${path}`, { ...init, headers, cache: "no-store" });
  const ahead = Date.parse(response.headers.get("Date") ?? "") - Date.now();
  serverAheadMs = Math.abs(ahead) > CLOCK_TOLERANCE_MS ? ahead : 0;
  if (!response.ok) throw await Refusal.from(response);
  return response;
}

/** Whether the same request might succeed later. @param {unknown} error */
export function mayPass(error) {
  return !(error instanceof Refusal) || PASSING_STATUSES.includes(error.status);
}

/** @param {unknown} error @param {number} failures In a row. @param {AbortSignal} [signal] */
export async function backOff(error, failures, signal) {
  const refusal = error instanceof Refusal ? error : undefined;
  showTrouble(refusal ? `${refusal.message} Retrying…` : "Connection lost. Reconnecting…");
  // Spread out, so that a server which comes back is not met by everyone at once.
  const spread = Math.min(250 * 2 ** failures, LONGEST_BACKOFF_MS) * (0.5 + Math.random() / 2);
  await new Promise((resolve) => setTimeout(resolve, refusal?.retryAfterMs || spread));
  signal?.throwIfAborted();
}

export function serverNow() {
  return Date.now() + serverAheadMs;
}
