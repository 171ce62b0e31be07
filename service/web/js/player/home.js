// The first screen, for a player who is signed in.

import { request } from "../api/http.js";
import { newGameForm } from "../lobby/new-game.js";
import { yourGames } from "../lobby/your-games.js";
import { h, patch } from "../page/dom.js";
import { button, topBar } from "../page/widgets.js";
import { replayOpener } from "../replay/opener.js";
import { Figures } from "./figures.js";
import { GamesPanel } from "./games.js";
import { leaderboard } from "./leaderboard.js";
import { quickMatch } from "./quick-match.js";
import { confirmSigningOut, nameOf } from "./signing-in.js";

// A game is counted a moment after it ends.
const ARCHIVING_MS = 3000;

/** @param {HTMLElement} root @param {Player} player @param {AbortSignal} signal */
export async function showPlayerHome(root, player, signal) {
  const how = { token: player.token, signal };
  const rules = await request("rules", { signal });
  const games = new GamesPanel(player, signal);
  const figures = new Figures(undefined, how);
  const board = h("div", { hidden: true });
  let boardDrawnFor = "";

  /** Resolves to whether the server keeps ratings. */
  async function count() {
    const ratings = await figures.load();
    if (ratings && JSON.stringify(ratings) !== boardDrawnFor) {
      boardDrawnFor = JSON.stringify(ratings);
      board.replaceChildren(leaderboard(rules, ratings, how));
      board.hidden = false;
    }
    return ratings !== null;
  }

  patch(root,
    topBar("", button("Sign out", () => confirmSigningOut(player))),
    h("main", { class: "desk felt" },
      h("h1", {}, h("small", {}, "Signed in as "), nameOf(player)),
      h("div", { class: "column" },
        games.element, yourGames(signal, "Your games as a guest"), replayOpener()),
      h("div", { class: "column" },
        quickMatch(player, rules, count(), signal),
        h("section", { class: "paper stack panel new-game" },
          h("h2", {}, "New game"), newGameForm(rules, signal))),
      h("div", { class: "column" }, figures.elements, board)));

  let recount = 0;
  signal.addEventListener("abort", () => clearTimeout(recount));
  return games.follow(() => {
    clearTimeout(recount);
    recount = setTimeout(count, ARCHIVING_MS);
  });
}
