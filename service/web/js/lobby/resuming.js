// A reload while a seat was being taken.

import { takeSeat } from "../api/seating.js";
import { addressOf } from "../api/tickets.js";
import { h, patch } from "../page/dom.js";
import { note } from "../page/widgets.js";

/** @param {HTMLElement} root @param {Booking} booking @param {AbortSignal} signal */
export async function showResuming(root, booking, signal) {
  patch(root, note("Taking your seat",
    h("p", { role: "status" }, "Your request was cut off, so it is being sent again.")));
  const address = addressOf("game", await takeSeat(booking, signal));
  // Going back to an invite would only lead straight to the table again.
  if (location.hash.startsWith("#/join/")) location.replace(address);
  else location.hash = address;
}
