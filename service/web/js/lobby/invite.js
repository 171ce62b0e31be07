// The screen that an invite opens. Someone who has a seat already goes back to it.

import { openBookings } from "../api/bookings.js";
import { asPlayer } from "../api/credentials.js";
import { isRefused, request } from "../api/http.js";
import { signedIn } from "../api/player.js";
import { join } from "../api/seating.js";
import { checkSeat } from "../api/standing.js";
import { addressOf, allTickets } from "../api/tickets.js";
import { lookOf } from "../games/index.js";
import { revisit } from "../page/address.js";
import { h, patch } from "../page/dom.js";
import { field, form, note, select, submit } from "../page/widgets.js";
import { namesIn, sideName } from "../page/words.js";
import { LOSSES } from "./lost-seat.js";
import { nameField } from "./name.js";
import { showResuming } from "./resuming.js";
import { ruleSheet } from "./rule-sheet.js";
import { seatList } from "./seat-list.js";
import { teamsOf } from "./teams.js";

/** @param {HTMLElement} root @param {string} typed @param {AbortSignal} signal */
export async function showInvite(root, typed, signal) {
  const inviteCode = typed.toUpperCase();
  const unanswered = openBookings().find((booking) => booking.inviteCode === inviteCode);
  if (unanswered) return showResuming(root, unanswered, signal);
  const { view, ways, loss } = await lookUp(inviteCode, signal);
  if (ways.length === 1) return location.replace(ways[0].href);
  if (ways.length || !view) {
    return patch(root, note("Whose seat?",
      h("p", {}, "This browser holds more than one seat in this game."),
      h("div", { class: "buttons wrapping" }, ways.map(({ href, name }) =>
        h("a", { class: "button", href }, `Go back as ${name}`)))));
  }
  const [name, seat] = [nameField(), seatField(view)];
  const sit = async () => {
    const wish = { inviteCode, name: name.read(), seat: seat.read(), player: signedIn()?.id };
    try {
      // Another tab may have taken a seat since this one was drawn.
      const [way] = (await lookUp(inviteCode, signal)).ways;
      location.replace(way?.href ?? addressOf("game", await join(view, wish, signal)));
    } catch (error) {
      // Opened afresh, the invite signs out a player whose token has ended, and says why.
      if (wish.player && isRefused(error, 401)) revisit();
      else throw error;
    }
  };
  const obstacle = obstacleTo(view);
  patch(root, note(`Join a game of ${lookOf(view.game).title}`,
    loss && h("p", {}, `${LOSSES[loss].title}.`),
    seatList(view),
    view.stacked && h("p", {}, "Whoever made this game chose some of its cards."),
    ruleSheet(view),
    obstacle
      ? h("p", {}, obstacle)
      : form(sit, [name.element, seat.element], submit("Take a seat")),
  ));
}

/**
 * The game, and the ways back to seats that are held in it. With one of those, the code may be
 * one that has been replaced, and then there is no view.
 * @param {string} code
 * @param {AbortSignal} signal
 */
async function lookUp(code, signal) {
  /** @type {View | undefined} */
  let view;
  let refusal;
  try {
    view = await asPlayer((token) => request(`invites/${code}`, { token, signal }));
  } catch (error) {
    if (!isRefused(error, 404)) throw error;
    refusal = new Error(`${error.message} The host may have made a new link.`);
  }
  if (view && view.you !== null) {
    return { view, ways: [{ href: addressOf("game", view), name: namesIn(view)[view.you] }] };
  }
  const tickets = allTickets().filter((it) => it.id === view?.id || it.inviteCode === code);
  const losses = await Promise.all(tickets.map((ticket) =>
    checkSeat(ticket).then(({ lost }) => lost, () => undefined)));
  signal.throwIfAborted();
  const ways = tickets.filter((_, place) => !losses[place])
    .map((ticket) => ({ href: addressOf("game", ticket), name: ticket.names[ticket.seat] }));
  if (refusal && !ways.length) throw refusal;
  return { view, ways, loss: losses.find(Boolean) };
}

/** @param {View} view */
function obstacleTo({ status, result, table, join_policy: policy, rated }) {
  if (result) return table ? "This game is over." : "This game was called off before the deal.";
  if (status !== "waiting") return "This game has begun, and has no seat left.";
  const needsPlayer = policy === "players" || rated;
  return needsPlayer && !signedIn() && "This game is for signed-in players only.";
}

/** In teams, the seat decides the partners. @param {View} view */
function seatField(view) {
  const names = namesIn(view);
  const teams = teamsOf(view.options, view.seats.length);
  const free = view.seats.flatMap(({ kind, reserved }, seat) =>
    (kind === "open" && !reserved ? seat : []));
  /** @type {number | undefined} */
  let chosen;
  /** @type {[number | undefined, string][]} */
  const choices = teams.flatMap((team, number) => {
    const seat = team.find((each) => free.includes(each));
    const partners = sideName(team.filter((each) => view.seats[each].kind !== "open"), names);
    const label = `Team ${number + 1}${partners && `, with ${partners}`}`;
    return seat === undefined ? [] : [[seat, label]];
  });
  const sides = select([[undefined, "Whichever is next"], ...choices], chosen,
    (seat) => (chosen = seat));
  return { element: choices.length > 1 && field("Your team", sides), read: () => chosen };
}
