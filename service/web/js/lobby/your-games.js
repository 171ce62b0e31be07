// The seats that this browser holds as a guest, checked against the server one at a time.

import { openBookings } from "../api/bookings.js";
import { carryOut } from "../api/seating.js";
import { checkSeat, standingOf } from "../api/standing.js";
import { addressOf, allTickets } from "../api/tickets.js";
import { lookOf } from "../games/index.js";
import { classes, h, patch } from "../page/dom.js";
import { button } from "../page/widgets.js";
import { listed } from "../page/words.js";
import { forgetGame } from "./forgetting.js";
import { LOSSES } from "./lost-seat.js";
import { standingInWords } from "./standing-words.js";

// Only the rows that are shown are checked.
const ROWS_AT_A_TIME = 10;
const LIVE_CHECK_MS = 30_000;
const SETTLED_CHECK_MS = 3_600_000;
const LEAST_GAP_MS = 5000;

/** @param {AbortSignal} signal */
export function yourGames(signal, title = "Your games") {
  const place = h("div", { class: "my-games" });
  /** Rows keep their places while the answers come in. @type {string[]} */
  const order = [];
  let rows = ROWS_AT_A_TIME;
  let isChecking = false;
  let isUnchecked = false;

  function tickets() {
    const all = allTickets().sort((one, other) => Number(isLive(other)) - Number(isLive(one)));
    /** @param {Ticket} ticket */
    const placeOf = (ticket) => order.indexOf(addressOf("game", ticket));
    order.unshift(...all.filter((it) => placeOf(it) < 0).map((it) => addressOf("game", it)));
    return all.sort((one, other) => placeOf(one) - placeOf(other));
  }

  function redraw() {
    const all = tickets();
    patch(place, all.length > 0 && h("section", { class: "stack" },
      h("h2", {}, title),
      isUnchecked && h("p", { role: "status" }, "The server didn't answer, so these may be old."),
      h("ul", {}, all.slice(0, rows).map((ticket) => gameRow(ticket, redraw))),
      all.length > rows && button("Show more games", () => {
        rows += ROWS_AT_A_TIME;
        redraw();
        check(LIVE_CHECK_MS);
      })));
  }

  /** @param {number} freshMs How long an answer about a live game will do. */
  async function check(freshMs) {
    if (isChecking) return;
    isChecking = true;
    const asked = new Set();
    const nextDue = () => tickets().slice(0, rows).find((ticket) =>
      !asked.has(ticket.token) && ageOf(ticket) >= (isLive(ticket) ? freshMs : SETTLED_CHECK_MS));
    try {
      for (let ticket; !signal.aborted && (ticket = nextDue()); ) {
        asked.add(ticket.token);
        await checkSeat(ticket);
        redraw();
      }
      isUnchecked = false;
    } catch {
      isUnchecked = true;
    }
    isChecking = false;
    redraw();
  }

  const checkIfSeen = () => document.hidden || check(LEAST_GAP_MS);
  const checking = setInterval(checkIfSeen, LIVE_CHECK_MS);
  signal.addEventListener("abort", () => clearInterval(checking));
  document.addEventListener("visibilitychange", checkIfSeen, { signal });
  addEventListener("online", checkIfSeen, { signal });
  // A tab that was closed may have taken a seat. One that was refused leaves nothing to list.
  for (const booking of openBookings()) {
    carryOut(booking, signal).then(() => check(LEAST_GAP_MS), () => {});
  }
  redraw();
  check(0);
  return place;
}

/** Of the last answer about it. @param {Ticket} ticket */
function ageOf(ticket) {
  return Date.now() - (standingOf(ticket)?.checkedAt ?? 0);
}

/** @param {Ticket} ticket */
function isLive(ticket) {
  const standing = standingOf(ticket);
  return !standing?.lost && (standing ?? ticket).status !== "finished";
}

/** @param {Ticket} ticket @param {() => void} redraw */
function gameRow(ticket, redraw) {
  const standing = standingOf(ticket);
  const { lost, names = ticket.names, status = ticket.status } = standing ?? {};
  const others = standing?.others ?? listed(names.filter((_, seat) => seat !== ticket.seat));
  const isDue = standing?.turn === ticket.seat && !standing.hasResigned;
  const afterwards = lost ? "Receipt" : status === "finished" && !standing?.openSeats && "Replay";
  return h("li", { key: addressOf("game", ticket) },
    h("a", { href: addressOf("game", ticket) },
      h("strong", {}, lookOf(ticket.game).title, " ",
        h("span", { class: classes("standing", isDue && "badge") }, inWords(ticket, standing))),
      h("small", {}, `${names[ticket.seat]} with ${others}`)),
    afterwards && h("a", { class: "button", href: addressOf("replay", ticket) }, afterwards),
    button("Forget", () => forgetGame(ticket, redraw)));
}

/** @param {Ticket} ticket @param {Standing} [standing] */
function inWords({ seat, status }, standing) {
  if (!standing) return status === "finished" ? "Finished" : "Not checked yet";
  return standing.lost ? LOSSES[standing.lost].label : standingInWords(standing, seat);
}
