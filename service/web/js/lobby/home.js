// The first screen: a new game, and the games that this browser has a seat in.

import { request } from "../api/http.js";
import { addressOf, allTickets, forgetTicket } from "../api/tickets.js";
import { fan } from "../cards/faces.js";
import { lookOf } from "../games/index.js";
import { h, patch } from "../page/dom.js";
import { button, dialog, topBar } from "../page/widgets.js";
import { listed, spelled } from "../page/words.js";
import { newGameForm } from "./new-game.js";

/** @param {HTMLElement} root @param {AbortSignal} signal */
export async function showHome(root, signal) {
  const rules = await request("rules", { signal });
  const games = h("div", { class: "my-games" });
  listGames(games);
  patch(root,
    topBar("",
      h("a", { class: "button", href: "#/operator" }, "Operator"),
      h("a", { class: "button", href: "docs" }, "API docs")),
    h("main", { class: "lobby home felt" },
      h("div", { class: "welcome" },
        h("div", { "aria-hidden": true }, fan(["10S", "JH", "QC", "KD", "AS"], "flourish")),
        h("h1", {}, "Pull up a chair"),
        h("p", {}, "Play against bots or friends. Afterwards, replay every move and check "
          + "for yourself that the deal was fair.")),
      h("section", { class: "paper stack new-game" }, h("h2", {}, "New game"), newGameForm(rules)),
      games));
}

/** @param {HTMLElement} place */
function listGames(place) {
  const tickets = allTickets();
  patch(place, tickets.length > 0 && h("section", { class: "stack" },
    h("h2", {}, "Your games"),
    h("ul", {}, tickets.map((ticket) => gameRow(ticket, () => listGames(place))))));
}

/** @param {Ticket} ticket @param {() => void} redraw */
function gameRow(ticket, redraw) {
  const over = ticket.status === "finished";
  const others = listed(ticket.names.filter((_, seat) => seat !== ticket.seat));
  const forget = () => dialog("Forget this game?", (close) => [
    h("p", {}, "This browser will lose its seat, and what it kept from play, for good."),
    h("div", { class: "buttons" },
      button("Keep it", close, { primary: true }),
      button("Forget it", () => {
        forgetTicket(ticket);
        close();
        redraw();
      })),
  ]);
  return h("li", { key: addressOf("game", ticket) },
    h("a", { href: addressOf("game", ticket) },
      h("strong", {}, lookOf(ticket.game).title),
      h("small", {}, `${spelled(ticket.status)} · ${ticket.names[ticket.seat]} with ${others}`)),
    over && h("a", { class: "button", href: addressOf("replay", ticket) }, "Replay"),
    button("Forget", forget));
}
