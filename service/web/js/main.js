// Shows the screen that the address's fragment names. The fragment never reaches a server.

import { awaitedBooking } from "./api/bookings.js";
import { admit } from "./api/credentials.js";
import { signedIn } from "./api/player.js";
import { showHome } from "./lobby/home.js";
import { showInvite } from "./lobby/invite.js";
import { lostSeatNote } from "./lobby/lost-seat.js";
import { showResuming } from "./lobby/resuming.js";
import { readAddress, revisit } from "./page/address.js";
import { h, patch } from "./page/dom.js";
import { watchEdges } from "./page/edges.js";
import { guardAgainstDoubleTaps } from "./page/taps.js";
import { button, note, reasonFor } from "./page/widgets.js";
import { showPlayerHome } from "./player/home.js";
import { showOperator } from "./player/operator.js";
import { announceMatch } from "./player/quick-match.js";
import { acceptToken, signOutIfRefused } from "./player/signing-in.js";
import { movesWithinReplay } from "./replay/address.js";
import { showRecord, showReplay } from "./replay/index.js";
import { showTable } from "./table/screen.js";

const OPEN_TO_GUESTS = ["join", "record"];

let visit = new AbortController();
/** The token that the screen was drawn for. @type {string | undefined} */
let shownFor;

/** @param {HTMLElement} root @param {AbortSignal} signal */
async function showScreen(root, signal) {
  const booking = awaitedBooking();
  if (booking) return showResuming(root, booking, signal);
  const showing = showNamedScreen(root, signal);
  const player = signedIn();
  if (!showing) return player ? showPlayerHome(root, player, signal) : showHome(root, signal);
  announceMatch(signal);
  return showing;
}

/** Undefined if the address names none. @param {HTMLElement} root @param {AbortSignal} signal */
function showNamedScreen(root, signal) {
  const { screen, id, seat } = readAddress();
  if (screen === "operator") return showOperator(root, id, signal);
  if (!id || !/^[\w-]+$/.test(id)) return undefined;
  if (screen === "join") return showInvite(root, id, signal);
  if (screen === "game") return admit(id, seat, signal).then((it) => showTable(root, it, signal));
  if (screen === "replay") return showReplay(root, id, seat, signal);
  if (screen === "record") return showRecord(root, id, signal);
  return undefined;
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
    const lostSeat = await lostSeatNote(error);
    const farewell = await signOutIfRefused(error);
    if (signal.aborted) return;
    visit.abort();
    shownFor = signedIn()?.token;
    // Any dialog goes with the screen that opened it.
    root.parentElement?.replaceChildren(root);
    root.replaceChildren();
    patch(root, lostSeat ?? note(farewell ? "You are signed out" : "That didn't work",
      h("p", { role: "alert" }, farewell ?? reasonFor(error)),
      h("div", { class: "buttons" },
        h("a", { class: "button primary", href: "#/", onclick: goHome }, "Back to the start"),
        farewell && OPEN_TO_GUESTS.includes(readAddress().screen ?? "")
          && button("Go on as a guest", revisit))));
  }
}

/** Without a reload, which would forget everything where storage is blocked. */
function goHome() {
  if (location.hash === "#/") revisit();
}

function noticeOtherTabs() {
  if (shownFor !== signedIn()?.token) route();
}

guardAgainstDoubleTaps();
watchEdges();
addEventListener("hashchange", () => movesWithinReplay() || route());
addEventListener("revisit", route);
addEventListener("storage", noticeOtherTabs);
addEventListener("pageshow", ({ persisted }) => persisted && noticeOtherTabs());
route();
