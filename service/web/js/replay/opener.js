// The way into a replay by a game's id, or by a record file.

import { isCredential } from "../api/credentials.js";
import { addressOf, ticketIn } from "../api/tickets.js";
import { h } from "../page/dom.js";
import { field, form, reasonFor } from "../page/widgets.js";
import { openFile } from "./file.js";

const ID_OR_LINK = /^(?:.*#\/(?:game|replay)\/)?([\w-]{1,64})(?:\/\d+)?(?:\?.*)?$/;

export function replayOpener({ open = false } = {}) {
  const id = h("input", { autocomplete: "off", autocapitalize: "none", spellcheck: "false" });
  const watch = h("button", { class: "button", type: "submit" }, "Watch");
  return h("details", { class: "opener", open },
    h("summary", {}, "Watch a replay"),
    h("div", { class: "stack" },
      form(() => openGame(id.value), field("A game's id, or its link", id), watch),
      filePicker()));
}

export function filePicker() {
  const input = h("input", { type: "file", accept: ".json,.jsonl,.gz,application/json" });
  const complaint = h("p", { class: "complaint", role: "alert" });
  input.onchange = async () => {
    const [file] = input.files ?? [];
    if (!file) return;
    complaint.textContent = "";
    try {
      location.hash = await openFile(file);
    } catch (error) {
      complaint.textContent = `${file.name} can't be opened. ${reasonFor(error)}`;
    }
    // Or choosing the same file again, once it is mended, would do nothing.
    input.value = "";
  };
  const help = "The server reads it to work out the positions, and keeps nothing.";
  return h("div", { class: "stack picker" }, field("A record file", input, help), complaint);
}

/** @param {string} typed */
function openGame(typed) {
  // Anything that is taken for an id is sent in a URL.
  if (isCredential(typed)) throw new Error("That is a token or key. Give the game's id first.");
  const [, id] = ID_OR_LINK.exec(typed.trim()) ?? [];
  if (!id) throw new Error("Enter a game's id, or the address of its table or replay.");
  location.hash = addressOf("replay", ticketIn(id) ?? { id });
}
