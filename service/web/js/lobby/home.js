// The first screen: a new game, and the games that this browser has a seat in.

import { request } from "../api/http.js";
import { fan } from "../cards/faces.js";
import { h, patch } from "../page/dom.js";
import { topBar } from "../page/widgets.js";
import { replayOpener } from "../replay/opener.js";
import { newGameForm } from "./new-game.js";
import { yourGames } from "./your-games.js";

/** @param {HTMLElement} root @param {AbortSignal} signal */
export async function showHome(root, signal) {
  const rules = await request("rules", { signal });
  patch(root,
    topBar("",
      h("a", { class: "button", href: "#/operator" }, "Operator"),
      h("a", { class: "button", href: "docs" }, "API docs")),
    h("main", { class: "lobby home felt" },
      h("div", { class: "welcome" },
        h("div", { "aria-hidden": true }, fan(["10S", "JH", "QC", "KD", "AS"], "flourish")),
        h("h1", {}, "Pull up a chair"),
        h("p", {}, "Play against bots or friends. Afterwards, replay every move and check "
          + "the deal for yourself.")),
      h("section", { class: "paper stack new-game" },
        h("h2", {}, "New game"), newGameForm(rules, signal)),
      h("div", { class: "afterwards" }, yourGames(signal), replayOpener())));
}
