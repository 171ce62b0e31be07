// Both ends of an invite: the link that a host shares, and the screen that it opens.

import { asPlayer } from "../api/credentials.js";
import { request } from "../api/http.js";
import { join } from "../api/seating.js";
import { addressOf, allTickets } from "../api/tickets.js";
import { lookOf } from "../games/index.js";
import { h, patch } from "../page/dom.js";
import { button, field, form, note, submit } from "../page/widgets.js";
import { namesIn } from "../page/words.js";
import { nameplate } from "../table/seats.js";
import { nameField } from "./name.js";

const LOOPBACK = /^(localhost|127(\.\d+){3}|\[::1\])$/;

/** @param {HTMLElement} root @param {string} code @param {AbortSignal} signal */
export async function showInvite(root, code, signal) {
  /** @type {View} */
  const view = await asPlayer((token) => request(`invites/${code}`, { token, signal }));
  if (view.you !== null) return location.replace(addressOf("game", view));
  const name = nameField();
  const sit = async () => location.replace(addressOf("game", await join(code, view, name.read())));
  patch(root, note(`Join a game of ${lookOf(view.game).title}`,
    seatList(view),
    view.stacked && h("p", {}, "Whoever made this game chose some of its cards."),
    view.status === "waiting"
      ? form(sit, name.element, submit("Take a seat"))
      : h("p", {}, "This game has no seat left."),
    allTickets().filter(({ id }) => id === view.id).map((ticket) =>
      h("a", { href: addressOf("game", ticket) }, `Go back as ${ticket.names[ticket.seat]}`)),
  ));
}

/**
 * @param {View} view
 * @param {string | undefined} code A rematch has none: its seats are kept for their players.
 * @param {Dealer} dealer
 * @param {() => void} startWithBots
 */
export function waitingRoom(view, code, dealer, startWithBots) {
  return h("section", { class: "paper stack waiting" },
    h("h2", {}, "Waiting for players"),
    seatList(view),
    code && inviteLink(code),
    h("div", { class: "buttons" },
      code && button("Copy link", () => copyLink(dealer), { primary: true }),
      view.you !== null && button("Fill the seats with bots", startWithBots)));
}

/** @param {View} view */
function seatList(view) {
  const scene = { view, names: namesIn(view) };
  return h("ul", { class: "seat-list" },
    view.seats.map((_, seat) => h("li", {}, nameplate(scene, seat))));
}

/** @param {string} code */
function inviteLink(code) {
  const value = new URL(`#/join/${code}`, location.href).href;
  const help = LOOPBACK.test(location.hostname)
    ? "This address works on this computer only. For other devices, start the server with --lan."
    : "Anyone with this link can take an open seat.";
  return field("Invite link", h("input", { id: "invite-link", readonly: true, value }), help);
}

/** @param {Dealer} dealer */
async function copyLink(dealer) {
  const input = /** @type {HTMLInputElement} */ (document.getElementById("invite-link"));
  input.select();
  try {
    await navigator.clipboard.writeText(input.value);
    dealer.say("Link copied.");
  } catch {
    // A plain http page has only the old way.
    dealer.say(document.execCommand("copy") ? "Link copied." : "Copy the selected link.");
  }
}
