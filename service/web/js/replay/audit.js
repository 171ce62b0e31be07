// What the browser can tell of a record, and what to take away to check it elsewhere.

import { h, patch } from "../page/dom.js";
import { button, field, form, reasonFor, submit } from "../page/widgets.js";
import { checkHistory, lostHead } from "./kept.js";
import { checkSignatures } from "./seal.js";
import {
  download, downloadKeys, isHash, knownKeys, recordFile, verifyCommand,
} from "./takeaway.js";
import { verdictOn } from "./verdict.js";
import { verify } from "./verify.js";

const NO_CRYPTO = "Browsers can do these checks only on https and localhost, so nothing has been "
  + "checked here: not the shuffles, the chain or the seal. Download the record and the keys, and "
  + "run the command below.";

/** @param {AuditRecord} record @param {Evidence} kept @param {GameLook} look */
export function auditPanel(record, kept, look) {
  const lost = lostHead(record.entries, kept);
  const findings = h("div", { class: "findings", role: "status" });
  const command = h("code");
  const [commitment, head] = [kept.commitment, lost ?? kept.heads.at(-1)].map((value) =>
    h("input", { value, spellcheck: "false", oninput: () => withdraw("A hash has changed.") }));
  // A verdict that is still being worked out may be overtaken by an edit.
  let edits = 0;

  /** @param {string} why */
  function withdraw(why) {
    edits++;
    command.textContent = "";
    patch(findings, h("p", { class: "verdict" }, `Not checked. ${why} Press Check again.`));
  }

  async function check() {
    const given = { commitment: typedIn(commitment), head: typedIn(head) };
    if (Object.values(given).some((hash) => hash && !isHash(hash))) {
      withdraw("A hash is malformed.");
      throw new Error("A commitment or head is 64 hex digits.");
    }
    command.textContent = verifyCommand(record.id, {
      ...given, head: lost ?? given.head, receipts: kept.receipts, sealed: "seal" in record,
    });
    const asOf = ++edits;
    const verdict = await judge(given).catch((error) =>
      h("p", { class: "verdict fails" }, `The record could not be checked. ${reasonFor(error)}`));
    if (asOf === edits) patch(findings, verdict);
  }

  /** @param {{commitment: string, head: string}} given @returns {Promise<Child>} */
  async function judge(given) {
    const history = checkHistory(record.entries, given.head, kept);
    if (!crypto.subtle) {
      // A hash that is missing from the record takes no cryptography to see.
      return history.holds === false
        ? [verdictOn([history]), h("p", {}, NO_CRYPTO.replace("nothing", "nothing else"))]
        : h("p", { class: "verdict" }, NO_CRYPTO);
    }
    return verdictOn([
      ...await verify(record, { ...kept, commitment: given.commitment }, look.jokersPerPack),
      history,
      ...await checkSignatures(record, kept.receipts, await knownKeys(kept)),
    ]);
  }

  patch(findings, h("p", {}, "Checking…"));
  // If even a stored hash is malformed, the verdict says so.
  check().catch(() => {});
  const checker = form(check, [
    field("Commitment", commitment),
    field("Head", head),
    h("small", {}, "With both downloads, this also checks that every move was legal, which the "
      + "page does not:"),
    command,
  ], submit("Check again"));
  return h("section", { class: "audit stack" },
    h("h2", {}, "Was it fair?"),
    findings,
    h("details", { open: !crypto.subtle }, h("summary", {}, "Kept from play"), checker),
    h("div", { class: "buttons" },
      button("Download the record", () => download(record, recordFile(record.id))),
      button("Download the keys", () => downloadKeys(kept))));
}

/** @param {HTMLInputElement} input */
function typedIn(input) {
  return input.value.trim().toLowerCase();
}
