// Shows the screen that the address's fragment names. The fragment never reaches a server.

import { admit } from "./api/credentials.js";
import { signedIn } from "./api/player.js";
import { showHome } from "./lobby/home.js";
import { showInvite } from "./lobby/invite.js";
import { readAddress } from "./page/address.js";
import { h, patch } from "./page/dom.js";
import { guardAgainstDoubleTaps } from "./page/taps.js";
import { note, reasonFor } from "./page/widgets.js";
import { acceptToken, signOutIfRefused } from "./player/signing-in.js";
import { showReplay } from "./replay/screen.js";
import { showTable } from "./table/screen.js";

let visit = new AbortController();
/** The token that the screen was drawn for. @type {string | undefined} */
let shownFor;

/** @param {HTMLElement} root @param {AbortSignal} signal */
async function showScreen(root, signal) {
  const { screen, id, seat } = readAddress();
  if (!id || !/^[\w-]+$/.test(id)) return showHome(root, signal);
  if (screen === "join") return showInvite(root, id, signal);
  if (screen === "game") return showTable(root, await admit(id, seat, signal), signal);
  if (screen === "replay") return showReplay(root, await admit(id, seat, signal), signal);
  return showHome(root, signal);
}

async function route() {
  visit.abort();
  visit = new AbortController();
  const { signal } = visit;
  const root = h("div", { class: "screen" });
  document.getElementById("screen")?.replaceChildren(root);
  document.title = "cardledger";

  try {
    await acceptToken(root, signal);
    shownFor = signedIn()?.token;
    await showScreen(root, signal);
  } catch (error) {
    if (signal.aborted) return;
    const farewell = await signOutIfRefused(error);
    if (signal.aborted) return;
    visit.abort();
    shownFor = signedIn()?.token;
    root.replaceChildren();
    patch(root, note(farewell ? "You are signed out" : "That didn't work",
      h("p", { role: "alert" }, farewell ?? reasonFor(error)),
      h("div", { class: "buttons" },
        h("a", { class: "button primary", href: "./" }, "Back to the start"))));
  }
}

guardAgainstDoubleTaps();
addEventListener("hashchange", route);
addEventListener("storage", () => shownFor !== signedIn()?.token && route());
route();
