// A request for a seat is written down before it is sent. If its answer never comes, sending it
// again with the same key gets the same seat, whichever tab does so.

import { randomHex, randomUuid } from "../page/bytes.js";
import { lasting, thisTab } from "../page/storage.js";
import { Refusal } from "./http.js";
import { signedIn } from "./player.js";

const PREFIX = "booking.";
const AWAITED = "awaited";

/** @param {Partial<Booking>} wish @returns {Booking} */
export function newBooking(wish) {
  return { ...wish, key: randomUuid(), entropy: randomHex() };
}

/** Those that may have taken a seat, and that whoever is here can send again. */
export function openBookings() {
  return lasting.names()
    .filter((name) => name.startsWith(PREFIX))
    .map((name) => /** @type {Booking} */ (lasting.get(name)))
    .filter(isOurs);
}

/** The one that this tab was waiting for at this address. @returns {Booking | undefined} */
export function awaitedBooking() {
  const { booking, address } = thisTab.get(AWAITED) ?? {};
  return address === location.hash && isOurs(booking) ? booking : undefined;
}

/** This tab goes on with it after a reload. @param {Booking} booking @param {AbortSignal} visit */
export function awaitBooking(booking, visit) {
  thisTab.set(AWAITED, { booking, address: location.hash });
  visit.addEventListener("abort", stopAwaiting);
}

/**
 * Keeps it through one step, and afterwards unless the server has refused it for good.
 * @template T
 * @param {Booking} booking
 * @param {() => Promise<T>} step
 */
export async function holding(booking, step) {
  // Until it has a commitment it takes no seat, and is no other tab's business.
  if (booking.commitment) lasting.set(PREFIX + booking.key, booking);
  if (isAwaited(booking)) thisTab.set(AWAITED, { ...thisTab.get(AWAITED), booking });
  try {
    return await step();
  } catch (error) {
    if (error instanceof Refusal && error.status < 500 && error.status !== 429) settle(booking);
    throw error;
  }
}

/** @param {Booking} booking */
export function settle(booking) {
  lasting.remove(PREFIX + booking.key);
  if (isAwaited(booking)) stopAwaiting();
}

function stopAwaiting() {
  thisTab.remove(AWAITED);
}

/** @param {Booking} booking */
function isAwaited({ key }) {
  return thisTab.get(AWAITED)?.booking.key === key;
}

/** @param {Booking | undefined} booking */
function isOurs(booking) {
  return Boolean(booking && (!booking.player || booking.player === signedIn()?.id));
}
