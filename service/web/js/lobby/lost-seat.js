// What someone sees when the server no longer lets them into their seat.

import { isRefused } from "../api/http.js";
import { checkSeat } from "../api/standing.js";
import { addressOf, heldTicket } from "../api/tickets.js";
import { readAddress } from "../page/address.js";
import { h } from "../page/dom.js";
import { note } from "../page/widgets.js";

/** @type {Record<Loss, {label: string, title: string, cause: string}>} */
export const LOSSES = {
  removed: {
    label: "You were removed",
    title: "You were removed from this table",
    cause: "The host, or whoever runs this server, took you out of the game before the deal.",
  },
  left: {
    label: "You left",
    title: "You have left this table",
    cause: "Your seat was given up before the deal.",
  },
  revoked: {
    label: "Seat revoked",
    title: "This browser's seat was revoked",
    cause: "Whoever runs this server has ended its token. Ask them for a new one.",
  },
  unknown: {
    label: "No longer your seat",
    title: "You no longer have this seat",
    cause: "You left or were removed, or the seat's token was revoked.",
  },
  gone: {
    label: "No longer on the server",
    title: "This game is gone",
    cause: "The server no longer has it.",
  },
};

/** The screen to show, if that is why the table failed. @param {unknown} error */
export async function lostSeatNote(error) {
  const { screen, id, seat } = readAddress();
  const ticket = screen === "game" && id ? heldTicket(id, seat) : undefined;
  // A player's 401 is about their token, and not this seat.
  if (!ticket || !isRefused(error, ticket.token ? 401 : 403, 404)) return undefined;
  const { lost } = await checkSeat(ticket).catch(() => ({ lost: undefined }));
  return lost && note(LOSSES[lost].title,
    h("p", { role: "alert" }, LOSSES[lost].cause),
    h("div", { class: "buttons" },
      h("a", { class: "button primary", href: "#/" }, "Back to the start"),
      lost === "revoked"
        && h("a", { class: "button", href: addressOf("game", { id: ticket.id }) }, "Enter a token"),
      lost !== "removed" && lost !== "left"
        && h("a", { class: "button", href: addressOf("replay", ticket) }, "See your receipt")));
}
