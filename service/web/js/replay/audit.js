// What the browser can tell of a record, and the record to take away.

import { h, patch } from "../page/dom.js";
import { button, field, form, reasonFor, submit } from "../page/widgets.js";
import { verify } from "./verify.js";

const SIGNS = { holds: "✓", fails: "✕", unproved: "–" };
const NO_CRYPTO = "This browser offers no WebCrypto here, so nothing has been checked. Browsers "
  + "allow it only on https and localhost. Download the record and run the command below.";

/** @param {AuditRecord} record @param {Kept} kept @param {GameLook} look */
export function auditPanel(record, kept, look) {
  const fileName = `cardledger-${record.id}.json`;
  const findings = h("div", { class: "findings", role: "status" });
  const command = h("code");
  const commitment = h("input", { value: kept.commitment, spellcheck: "false" });
  const head = h("input", { value: kept.head, spellcheck: "false" });

  async function check() {
    const given = { ...kept, commitment: hashIn(commitment), head: hashIn(head) };
    command.textContent = [
      `cardledger verify ${fileName}`,
      given.commitment && `--commitment ${given.commitment}`,
      given.head && `--head ${given.head}`,
    ].filter(Boolean).join(" ");
    patch(findings, crypto.subtle
      ? report(await verify(record, given, look.jokersPerPack))
      : h("p", { class: "verdict" }, NO_CRYPTO));
  }

  check().catch((error) => patch(findings,
    h("p", { class: "verdict fails" }, `The record could not be checked. ${reasonFor(error)}`)));
  return h("section", { class: "audit stack" },
    h("h2", {}, "Was it fair?"),
    findings,
    h("details", { open: !crypto.subtle },
      h("summary", {}, "Kept from play"),
      form(check, [
        field("Commitment", commitment),
        field("Head", head),
        h("small", {}, "This also checks that every move was legal, which the page does not:"),
        command,
      ], submit("Check again"))),
    button("Download the record", () => download(record, fileName)));
}

/** @param {HTMLInputElement} input */
function hashIn(input) {
  const hash = input.value.trim().toLowerCase();
  if (!/^([0-9a-f]{64})?$/.test(hash)) throw new Error("A commitment or head is 64 hex digits.");
  return hash;
}

/** @param {import("./verify.js").Finding[]} findings */
function report(findings) {
  const fails = findings.some(({ holds }) => holds === false);
  const whole = findings.every(({ holds }) => holds);
  return [
    fails
      ? h("p", { class: "verdict fails" }, "This record does not check out.")
      : h("p", { class: whole ? "verdict holds" : "verdict" },
        whole ? "Every check passed in this browser." : "Nothing is wrong, but not all is proved."),
    h("ul", {}, findings.map(({ name, holds, words }) => {
      const kind = holds === null ? "unproved" : holds ? "holds" : "fails";
      return h("li", { class: kind },
        h("span", { class: "sign", role: "img", "aria-label": kind }, SIGNS[kind]),
        h("span", {}, h("strong", {}, `${name}. `), words));
    })),
  ];
}

/** @param {AuditRecord} record @param {string} fileName */
function download(record, fileName) {
  const file = new Blob([JSON.stringify(record)], { type: "application/json" });
  const href = URL.createObjectURL(file);
  h("a", { href, download: fileName }).click();
  // Some browsers read it only after the click has returned.
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}
