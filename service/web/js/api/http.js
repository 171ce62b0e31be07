// Requests to the API. A write keeps one Idempotency-Key through all its tries.

import { randomUuid } from "../page/bytes.js";
import { persist } from "./retry.js";

const MOST_TRIES = 6;
const TIMEOUT_MS = 20_000;
// The Date header counts whole seconds, so a smaller difference is only its rounding.
const CLOCK_TOLERANCE_MS = 2000;

let serverAheadMs = 0;

/** The server's answer to a request that it did not carry out. The message is its sentence. */
export class Refusal extends Error {
  /** @param {Partial<Api<"Problem">> & {status: number}} problem @param {number} [retryAfter] */
  constructor({ status, detail, code, errors }, retryAfter) {
    super(detail ?? `The server answered ${status}.`);
    this.status = status;
    /** Undefined if it came from a proxy. */
    this.code = code;
    this.errors = errors ?? [];
    this.retryAfterMs = 1000 * (retryAfter || 0);
  }
}

/**
 * @typedef {object} Asking
 * @property {string} [token]
 * @property {object} [body] With one, it is a POST.
 * @property {string} [method]
 * @property {string} [key] The Idempotency-Key, if it must outlast this call.
 * @property {AbortSignal} [signal] With one, it waits out an outage until that aborts.
 */

/** @param {string} path @param {Asking} how @returns {Promise<any>} */
export async function request(path, { key = randomUuid(), signal, ...how } = {}) {
  try {
    return await persist(() => requestOnce(path, { ...how, key }), (error, failures) =>
      mayPass(error) && (failures < MOST_TRIES || (Boolean(signal) && isOutage(error))),
    signal);
  } catch (error) {
    signal?.throwIfAborted();
    throw error instanceof Refusal ? error : new Error("The server didn't answer. Try again.");
  }
}

/** @param {string} path @param {Asking} how @returns {Promise<any>} */
export async function requestOnce(path, { token, body, method = body ? "POST" : "GET", key }) {
  const response = await open(path, token, {
    method,
    body: body && JSON.stringify(body),
    headers: {
      ...(body && { "Content-Type": "application/json" }),
      ...(method !== "GET" && key && { "Idempotency-Key": key }),
    },
    signal: AbortSignal.timeout(TIMEOUT_MS),
  });
  return response.status === 204 ? null : response.json();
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
  if (response.ok) return response;
  const problem = await response.json().catch(() => null);
  const retryAfter = Number(response.headers.get("Retry-After"));
  throw new Refusal({ ...problem, status: response.status }, retryAfter);
}

/** @param {unknown} error @param {number[]} statuses @returns {error is Refusal} */
export function isRefused(error, ...statuses) {
  return error instanceof Refusal && statuses.includes(error.status);
}

/** Whether the same request might succeed later. @param {unknown} error */
export function mayPass(error) {
  return !(error instanceof Refusal) || error.status === 429 || error.status >= 502;
}

export function serverNow() {
  return Date.now() + serverAheadMs;
}

/** Whether the server or its storage is out of reach. @param {unknown} error */
function isOutage(error) {
  return !(error instanceof Refusal && error.code) || error.code === "storage_unavailable";
}
