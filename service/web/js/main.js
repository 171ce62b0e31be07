// Shows the screen that the address's fragment names. The fragment never reaches a server.

import { admit } from "./api/credentials.js";
import { showHome } from "./lobby/home.js";
import { showInvite } from "./lobby/invite.js";
import { h, patch } from "./page/dom.js";
import { note, reasonFor, showTrouble } from "./page/widgets.js";
import { showReplay } from "./replay/screen.js";
import { showTable } from "./table/screen.js";

let visit = new AbortController();

async function route() {
  visit.abort();
  visit = new AbortController();
  const { signal } = visit;
  const root = h("div", { class: "screen" });
  document.getElementById("screen")?.replaceChildren(root);
  document.title = "cardledger";
  showTrouble("");

  const [, screen, id, seat] = /^#\/(\w+)\/([\w-]+)(?:\/(\d+))?$/.exec(location.hash) ?? [];
  try {
    if (screen === "join") await showInvite(root, id, signal);
    else if (screen === "game") await showTable(root, await admit(id, seat, signal), signal);
    else if (screen === "replay") await showReplay(root, await admit(id, seat, signal), signal);
    else await showHome(root, signal);
  } catch (error) {
    if (signal.aborted) return;
    visit.abort();
    root.replaceChildren();
    patch(root, note("That didn't work",
      h("p", { role: "alert" }, reasonFor(error)),
      h("div", { class: "buttons" },
        h("a", { class: "button primary", href: "./" }, "Back to the start"))));
  }
}

addEventListener("hashchange", route);
route();
