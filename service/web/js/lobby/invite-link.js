// The link that a table shares, as text and as a QR code.

import { request } from "../api/http.js";
import { keepSpectatorToken } from "../api/tickets.js";
import { h, svg } from "../page/dom.js";
import { button, field } from "../page/widgets.js";

const LOOPBACK = /^(localhost|127(\.\d+){3}|\[::1\])$/;

export class InviteLink {
  /** Null in a rematch, and for a spectator. @type {string | null | undefined} */
  code;
  /** @type {{text: string, rows: string[]} | undefined} */
  #qr;
  #asked = 0;
  #admission;
  #dealer;
  #signal;

  /** @param {Admission} admission @param {Dealer} dealer @param {AbortSignal} signal */
  constructor(admission, dealer, signal) {
    this.#admission = admission;
    this.#dealer = dealer;
    this.#signal = signal;
  }

  /** Asks which code is in force. The server adds it to the QR code, so it is in no URL. */
  async refresh() {
    const { view: { id }, token, ticket } = this.#admission;
    const how = { token, signal: this.#signal };
    const asked = ++this.#asked;
    /** @type {Api<"Links">} */
    const links = await request(`games/${id}/links`, how);
    if (ticket) keepSpectatorToken(ticket, links.spectator_token);
    if (asked !== this.#asked) return;
    this.code = links.invite_code;
    this.#dealer.redraw();
    if (!this.code || this.#qr?.text === linkTo(this.code)) return;
    const query = new URLSearchParams({ prefix: linkTo("") });
    const qr = await request(`games/${id}/invite/qr?${query}`, how);
    if (asked === this.#asked) this.#qr = qr;
    this.#dealer.redraw();
  }

  /** @param {Child} tools */
  draw(tools) {
    if (!this.code) return false;
    const value = linkTo(this.code);
    const help = LOOPBACK.test(location.hostname)
      ? "This address works on this computer only. To invite others, serve with --lan."
      : "Send it to a friend, or let them scan the code.";
    return h("div", { class: "invite" },
      field("Invite link", h("input", { id: "invite-link", readonly: true, value }), help),
      h("div", { class: "qr" }, this.#qr?.text === value && qrPicture(this.#qr.rows)),
      h("div", { class: "buttons" },
        button("Copy link", () => this.#copy(), { primary: true }), tools));
  }

  async #copy() {
    const input = /** @type {HTMLInputElement} */ (document.getElementById("invite-link"));
    input.select();
    try {
      await navigator.clipboard.writeText(input.value);
      this.#dealer.say("Link copied.");
    } catch {
      // A plain http page has only the old way.
      this.#dealer.say(document.execCommand("copy") ? "Link copied." : "Copy the selected link.");
    }
  }
}

/** @param {string} code */
function linkTo(code) {
  return `${location.origin}${location.pathname}#/join/${code}`;
}

/** @param {string[]} rows */
function qrPicture(rows) {
  const runs = rows.flatMap((row, y) => Array.from(row.matchAll(/1+/g),
    ({ 0: { length }, index: x }) => `M${x} ${y}h${length}v1h-${length}z`));
  const viewBox = `0 0 ${rows.length} ${rows.length}`;
  return svg("svg", { viewBox, role: "img", "aria-label": "The invite as a QR code" },
    svg("rect", { width: "100%", height: "100%", fill: "#fff" }),
    svg("path", { d: runs.join(""), fill: "#000", "shape-rendering": "crispEdges" }));
}
