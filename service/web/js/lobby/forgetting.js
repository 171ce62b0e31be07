// Forgetting a game. A seat that is still in play is given up first, or the others would wait.

import { request } from "../api/http.js";
import { checkSeat, leaveSeat, standingOf } from "../api/standing.js";
import { forgetTicket } from "../api/tickets.js";
import { confirmThen } from "../page/confirm.js";

const FOR_GOOD = "This browser will lose its seat, and what it kept from play, for good.";
const WAYS_OUT = {
  none: { yes: "Forget it", first: "" },
  leave: { yes: "Leave and forget", first: "You will leave the table first. " },
  callOff: {
    yes: "Call off and forget",
    first: "You are the host, so the game will be called off for everyone first. ",
  },
  resign: { yes: "Resign and forget", first: "You will resign first, so that nobody waits. " },
};

/** @param {Ticket} ticket @param {() => void} done @param {string} [news] */
export function forgetGame(ticket, done, news = "") {
  const { id, seat, token } = ticket;
  const agreed = wayOut(ticket);
  const { yes, first } = WAYS_OUT[agreed];
  const outcome = news + first + FOR_GOOD;
  confirmThen({ question: "Forget this game?", outcome, no: "Keep it", yes }, async () => {
    if (agreed !== "none") {
      await checkSeat(ticket).catch(() => {
        throw new Error("The server didn't answer, so the game is kept. Try again.");
      });
    }
    const needed = wayOut(ticket);
    if (needed !== agreed && needed !== "none") {
      return forgetGame(ticket, done, "The game has changed since you last looked. ");
    }
    if (needed === "resign") await request(`games/${id}/moves`, { token, body: { type: needed } });
    else if (needed !== "none") await leaveSeat(id, seat, token);
    forgetTicket(ticket);
    done();
  });
}

/** @param {Ticket} ticket @returns {keyof typeof WAYS_OUT} */
function wayOut(ticket) {
  const { lost, hasResigned, isHost, status = ticket.status } = standingOf(ticket) ?? {};
  if (lost || hasResigned || status === "finished") return "none";
  if (status === "playing") return "resign";
  return isHost ? "callOff" : "leave";
}
