// What this browser kept of a game whose record it can't get. It needs no token.

import { evidenceOf } from "../api/witness.js";
import { h } from "../page/dom.js";
import { button, note } from "../page/widgets.js";
import { filePicker } from "./opener.js";
import { downloadKeys, recordFile, verifyCommand } from "./takeaway.js";

/** @param {Ticket} ticket @param {string} why @param {Child} wayOn */
export function receiptSheet(ticket, why, wayOn) {
  const kept = evidenceOf(ticket);
  const facts = [
    ["Game", ticket.id],
    ["Commitment", kept.commitment],
    ["Your entropy", kept.entropy],
    ...kept.heads.map((head) => ["Head", head]),
  ];
  // The command takes one head, and without the record we can't tell which of them was lost.
  const commands = (kept.heads.length ? kept.heads : [undefined])
    .map((head) => verifyCommand(ticket.id, { ...kept, head, sealed: true }));
  document.title = "Your receipt";
  return note("Your receipt",
    h("p", { role: "alert" }, why),
    h("div", { class: "audit receipt stack" },
      h("p", {}, "This browser still has what it kept from play. Once the game is over, another "
        + "player or the operator can give you its record. Open that here to check it."),
      filePicker(),
      h("dl", {}, facts.map(([name, value]) => value && [h("dt", {}, name), h("dd", {}, value)])),
      h("small", {}, `Or save it as ${recordFile(ticket.id)}, beside the keys, and run this:`),
      commands.map((command) => h("code", {}, command))),
    h("div", { class: "buttons" }, wayOn, button("Download the keys", () => downloadKeys(kept))));
}
