// The table's dialogs.

import { confirmThen } from "../lobby/confirm.js";
import { ruleSheet } from "../lobby/rule-sheet.js";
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
    ruleSheet(view),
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
  confirmThen({
    question: "Resign this game?",
    outcome: "You can't take this back.",
    no: "Keep playing",
    yes: "Yes, resign",
  }, () => {
    // Not waited for, since the table says how a move fared.
    dealer.play({ type: "resign" });
  });
}
