// The table's dialogs.

import { lookOf } from "../games/index.js";
import { ruleSheet } from "../lobby/rule-sheet.js";
import { confirmThen } from "../page/confirm.js";
import { h } from "../page/dom.js";
import { lasting } from "../page/storage.js";
import { button, dialog, field, select } from "../page/widgets.js";
import { spelled } from "../page/words.js";
import { pace, PACES } from "./follower.js";

/** @param {View} view @param {Dealer} dealer */
export function showMenu(view, dealer) {
  const paces = select(Object.keys(PACES).map((name) => [name, spelled(name)]), pace(),
    (chosen) => lasting.set("pace", chosen));
  const isPlaying = view.status === "playing" && view.you !== null;
  dialog("Menu", (close) => [
    field("Pace of other players' moves", paces),
    ruleSheet(view),
    isPlaying && h("p", { class: "keys" },
      lookOf(view.game).keys, view.hints && " H asks for a hint, and P plays it."),
    h("div", { class: "buttons" },
      button("Close", close, { primary: true }),
      isPlaying && button("Resign", () => {
        close();
        confirmResigning(dealer);
      })),
  ]);
}

/** @param {Element[]} sheets */
export function showSheets(sheets) {
  return dialog("Scores", (close) => [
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
