// Asking for opponents, waiting for them, and going to the table.

import { isRefused } from "../api/http.js";
import {
  cancelSearch, forgetSearch, outcomeOf, searchOf, startSearch,
} from "../api/matchmaking.js";
import { signedIn } from "../api/player.js";
import { addressOf } from "../api/tickets.js";
import { lookOf } from "../games/index.js";
import { h } from "../page/dom.js";
import { button, dialog, form, reasonFor, submit } from "../page/widgets.js";
import { describeWish, wishFields } from "./wish.js";

/** @type {Record<string, string>} */
const ENDINGS = {
  cancelled: "The search was cancelled.",
  expired: "The search ended without a match. Try again, or let bots take the empty seats.",
};
const OVER = "Your last search is over. If it found a game, that is among your games.";
const NOT_RATED = "This server lets only its own app ask for rated games. Untick Rated.";

/**
 * @param {Player} player
 * @param {Rules} rules
 * @param {Promise<boolean>} keepsRatings
 * @param {AbortSignal} signal
 */
export function quickMatch(player, rules, keepsRatings, signal) {
  const fields = wishFields(player, rules, keepsRatings);
  const asking = form(() => void wait(startSearch(player, fields.read())),
    fields.element, submit("Find a match"));
  const status = h("p", { role: "status" });
  const body = h("div", {}, asking);
  const element = h("section", { class: "paper stack panel", "aria-label": "Quick match" },
    h("h2", {}, "Quick match"), status, body);

  /** @param {HTMLElement} controls @param {string} sentence */
  function show(controls, sentence) {
    const hadFocus = body.contains(document.activeElement);
    body.replaceChildren(controls);
    status.textContent = sentence;
    if (hadFocus) controls.querySelector("button")?.focus();
  }

  /** @param {Search} search */
  async function wait(search) {
    const cancelling = form(async () => end(await cancelSearch(player, search)),
      h("p", { class: "searching" }, describeWish(search.wish)),
      h("button", { class: "button", type: "submit" }, "Cancel the search"));

    /** @param {SearchOutcome} outcome */
    function end({ status: how, game_id: id }) {
      if (signal.aborted || !body.contains(cancelling)) return;
      forgetSearch(player, search);
      if (id) location.hash = addressOf("game", { id });
      else show(asking, ENDINGS[how] ?? OVER);
    }

    show(cancelling, "Looking for opponents…");
    try {
      end(await outcomeOf(player, search));
    } catch (error) {
      if (!body.contains(cancelling)) return;
      const reason = isRefused(error, 403) && search.wish.rated ? NOT_RATED : reasonFor(error);
      if (!searchOf(player)) show(asking, reason);
      else {
        status.textContent = `${reason} The search may still be on.`;
        cancelling.querySelector(".buttons")?.prepend(button("Look again", () => wait(search)));
      }
    }
  }

  const earlier = searchOf(player);
  element.classList.toggle("resumed", Boolean(earlier));
  if (earlier) wait(earlier);
  return element;
}

/** On any other screen, since the new game's clock won't wait. @param {AbortSignal} signal */
export async function announceMatch(signal) {
  const player = signedIn();
  const search = player && searchOf(player);
  if (!search) return;
  // Home tells of any other ending.
  const id = await outcomeOf(player, search).then(({ game_id: found }) => found, () => null);
  if (!id || signal.aborted) return;
  forgetSearch(player, search);
  const href = addressOf("game", { id });
  if (location.hash.startsWith(href)) return;
  dialog("Your match is ready", (close) => [
    h("p", {}, `${lookOf(search.wish.game).title} has been dealt, and its clock is running.`),
    h("div", { class: "buttons" },
      h("a", { class: "button primary", href }, "Go to the table"), button("Later", close)),
  ]);
}
