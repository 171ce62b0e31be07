// The ways into a replay: a game on this server, or a record file that this tab has opened.

import { admit } from "../api/credentials.js";
import { isRefused, mayPass, Refusal, request } from "../api/http.js";
import { addressOf, findTicket, ticketIn } from "../api/tickets.js";
import { h, patch } from "../page/dom.js";
import { button, note, reasonFor } from "../page/widgets.js";
import { signOutIfRefused } from "../player/signing-in.js";
import { openedFile } from "./file.js";
import { replayOpener } from "./opener.js";
import { receiptSheet } from "./receipt.js";
import { showViewer } from "./screen.js";
import { fileViews, gameViews } from "./views.js";

/**
 * @param {HTMLElement} root
 * @param {string} id
 * @param {string | undefined} seat
 * @param {AbortSignal} signal
 */
export async function showReplay(root, id, seat, signal) {
  const ticket = seat === undefined ? ticketIn(id) : findTicket(id, seat);

  /** @param {string | undefined} asSeat */
  async function enter(asSeat) {
    try {
      await showGame(root, await admit(id, asSeat, signal), ticket, signal);
    } catch (error) {
      if (!ticket || signal.aborted) throw error;
      // What this browser kept is its own, whether or not the server still lets it in.
      const isShutOut = !(error instanceof Refusal) || (!mayPass(error) && error.status !== 404);
      const reason = await signOutIfRefused(error) ?? reasonFor(error);
      root.replaceChildren();
      patch(root, receiptSheet(ticket, `The replay can't be opened. ${reason}`,
        isShutOut && button("Use another token", () => enter(undefined))));
    }
  }
  await enter(seat ?? ticket?.seat.toString());
}

/** @param {HTMLElement} root @param {string} name @param {AbortSignal} signal */
export async function showRecord(root, name, signal) {
  try {
    const record = openedFile(name);
    const { view, viewsAt } = await fileViews(record, signal);
    showViewer(root, { record, view, viewsAt, ticket: ticketIn(record.id) }, signal);
  } catch (error) {
    signal.throwIfAborted();
    // The fault is the player's token, and not the file.
    if (isRefused(error, 401)) throw error;
    patch(root, note("This file can't be shown",
      h("p", { role: "alert" }, reasonFor(error)), replayOpener({ open: true })));
  }
}

/**
 * @param {HTMLElement} root
 * @param {Admission} admission
 * @param {Ticket | undefined} ticket
 * @param {AbortSignal} signal
 */
async function showGame(root, admission, ticket, signal) {
  const { view, token } = admission;
  if (!view.result) {
    const why = "A replay shows every card, so it waits for the end of the game.";
    const href = addressOf("game", admission.ticket ?? view);
    const toGame = h("a", { class: "button primary", href }, "Go to the game");
    root.replaceChildren();
    patch(root, ticket
      ? receiptSheet(ticket, why, toGame)
      : note("Not over yet", h("p", {}, why), h("div", { class: "buttons" }, toGame)));
    return;
  }
  const record = await request(`games/${view.id}/record`, { token, signal });
  const viewsAt = gameViews(admission, signal);
  const source = { record, view, viewsAt, admission, ticket: admission.ticket ?? ticket };
  showViewer(root, source, signal);
}
