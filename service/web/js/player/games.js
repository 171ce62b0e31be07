// The signed-in player's games, and the invitations among them.

import { admit } from "../api/credentials.js";
import { request } from "../api/http.js";
import { isOffered, isOnTurn, MyGames } from "../api/my-games.js";
import { rematch } from "../api/seating.js";
import { addressOf } from "../api/tickets.js";
import { confirmThen } from "../page/confirm.js";
import { h } from "../page/dom.js";
import { button } from "../page/widgets.js";
import { counted } from "../page/words.js";
import { gameRow } from "./game-row.js";
import { Panel } from "./panel.js";

export class GamesPanel {
  #count = h("p", { class: "unseen", role: "status" });
  #panel = new Panel("Your games", this.#count);
  element = this.#panel.element;
  #player;
  #signal;
  #games;

  /** @param {Player} player @param {AbortSignal} signal */
  constructor(player, signal) {
    this.#player = player;
    this.#signal = signal;
    this.#games = new MyGames(player, signal);
  }

  /** Runs until the visit ends, or the token does. @param {() => void} onEnd Of any game. */
  follow(onEnd) {
    return this.#games.follow(() => this.#panel.show(this.#content()), onEnd);
  }

  /** @returns {Child} */
  #content() {
    const { shown, hasMore, onTurn } = this.#games;
    const count = onTurn ? `Your turn in ${counted(onTurn, "game")}` : "";
    if (this.#count.textContent !== count) this.#count.textContent = count;
    if (!this.#signal.aborted) document.title = count ? `${count} · cardledger` : "cardledger";
    if (!shown.length) return h("p", { class: "quiet" }, "None yet. Find a match, or start one.");
    return [
      h("ul", { class: "game-rows" }, shown.map((game) => this.#row(game))),
      hasMore && button("Show more", () => this.#after(() => this.#games.showMore())),
    ];
  }

  /** @param {MyGame} game */
  #row(game) {
    const { you, invite_code: code, rematch_of: parent } = game;
    if (!isOffered(game)) return gameRow(game, { you, urgent: isOnTurn(game) });
    const address = parent ? addressOf("game", { id: parent }) : `#/join/${code}`;
    return gameRow(game, {
      you,
      address,
      standing: parent ? "Rematch offered" : "You are invited",
      urgent: true,
      actions: [
        parent
          ? button("Accept", () => this.#after(() => this.#accept(parent)), { primary: true })
          : h("a", { class: "button primary", href: address }, "Join"),
        button("Decline", () => this.#decline(game)),
      ],
    });
  }

  /** @param {() => Promise<void>} work */
  #after(work) {
    this.#panel.load(() => work().then(() => this.#content()));
  }

  /** @param {string} parent The game before the rematch. */
  async #accept(parent) {
    const ticket = await rematch(await admit(parent, undefined, this.#signal), this.#signal);
    if (!this.#signal.aborted) location.hash = addressOf("game", ticket);
  }

  /** @param {MyGame} game */
  #decline({ id, you, rematch_of: parent }) {
    const { token } = this.#player;
    confirmThen({
      question: "Decline this game?",
      outcome: parent ? "That calls the rematch off." : "The seat will not be kept for you.",
      no: "Not now",
      yes: "Yes, decline",
    }, () => request(`games/${id}/seats/${you}`, { token, method: "DELETE" }));
  }
}
