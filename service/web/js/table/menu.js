// The table's dialogs.

import { h } from "../page/dom.js";
import { lasting } from "../page/storage.js";
import { button, dialog, field, select } from "../page/widgets.js";
import { spelled } from "../page/words.js";
import { pace, PACES } from "./follower.js";

/** @param {View} view @param {Dealer} dealer */
export function showMenu(view, dealer) {
  const paces = select(Object.keys(PACES).map((name) => [name, spelled(name)]), pace(),
    (chosen) => lasting.set("pace", chosen));
  dialog("Menu", (close) => [
    field("Pace of other players' moves", paces),
    h("details", {}, h("summary", {}, "This game's rules"), rulesOf(view)),
    h("p", { class: "keys" }, "With a keyboard, the arrows move along your cards and Space picks "
      + "one. H asks for a hint, D draws, S sets aside, M melds, X discards and U undoes."),
    h("div", { class: "buttons" },
      button("Close", close, { primary: true }),
      view.status === "playing" && view.you !== null && button("Resign", () => {
        close();
        confirmResigning(dealer);
      })),
  ]);
}

/** @param {Element[]} sheets */
export function showSheets(sheets) {
  dialog("Scores", (close) => [
    sheets.length ? sheets : h("p", {}, "No round has been scored yet."),
    h("div", { class: "buttons" }, button("Close", close, { primary: true })),
  ]);
}

/** @param {Dealer} dealer */
function confirmResigning(dealer) {
  dialog("Resign this game?", (close) => [
    h("p", {}, "You can't take this back."),
    h("div", { class: "buttons" },
      button("Keep playing", close, { primary: true }),
      button("Yes, resign", () => {
        close();
        dealer.play({ type: "resign" });
      })),
  ]);
}

/** @param {View} view */
function rulesOf({ options, stacked }) {
  return h("dl", { class: "rules" }, Object.entries({ ...options, stacked_deck: stacked })
    .map(([name, value]) => [h("dt", {}, spelled(name)), h("dd", {}, inWords(value))]));
}

/** @param {any} value @returns {string} */
function inWords(value) {
  if (typeof value === "boolean") return value ? "Yes" : "No";
  if (Array.isArray(value)) return value.join(", ") || "None";
  if (typeof value !== "object") return spelled(value);
  return inWords(Object.entries(value).map(([key, part]) => `${spelled(key)}: ${part}`));
}
