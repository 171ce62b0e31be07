// What a seat sees of a game while it is played, kept so that the record can be held to it.

import { fromBase64Url } from "../page/bytes.js";
import { lasting } from "../page/storage.js";
import { requestOnce } from "./http.js";

// A receipt costs the server a signature, so there is not one for every move.
const RECEIPT_EVERY_MS = 30_000;

/** @typedef {{heads: Mark[], receipts: string[], keys: PublicKey[]}} Seen */
/** @typedef {Pick<Ticket, "id" | "seat">} Place */

export class Witness {
  #inPlay = false;
  #askedAt = -Infinity;
  #timer = 0;
  #admission;
  #hashes;
  #signal;

  /**
   * @param {Admission} admission
   * @param {Map<number, string?>} hashes The log's, by seq, as it grows.
   * @param {AbortSignal} signal
   */
  constructor(admission, hashes, signal) {
    this.#admission = admission;
    this.#hashes = hashes;
    this.#signal = signal;
  }

  /**
   * A game's end counts only if it came while we watched. Later, the server could have made it up.
   * @param {View} view
   * @param {boolean} pushed False if it is the first to come on a new connection.
   */
  see({ version, head, result }, pushed) {
    const counts = !result || (pushed && this.#inPlay);
    this.#inPlay = !result;
    const { ticket } = this.#admission;
    if (!ticket || !counts) return;
    const seen = seenFrom(ticket);
    // Another tab is ahead of this one, or else the server has lost what we keep.
    if (seen.heads.some((mark) => mark.version > version)) return;
    const heads = seen.heads.filter((mark) => mark.head !== head && !this.#isInLog(mark));
    lasting.set(nameOf(ticket), { ...seen, heads: [...heads, { version, head }] });

    if (this.#timer || seen.receipts.some((jws) => claimsOf(jws)?.head === head)) return;
    this.#timer = setTimeout(() => {
      this.#timer = 0;
      // Play goes on without one, and the next move asks again.
      if (this.#inPlay && !this.#signal.aborted) this.#keepReceipt(ticket).catch(() => {});
    }, Math.max(this.#askedAt + RECEIPT_EVERY_MS - performance.now(), 0));
  }

  /** A newer mark stands for such a one. Any other may be evidence. @param {Mark} mark */
  #isInLog({ version, head }) {
    return this.#hashes.get(version) === head;
  }

  /** @param {Ticket} ticket */
  async #keepReceipt(ticket) {
    this.#askedAt = performance.now();
    const { receipt } = await requestOnce(`games/${ticket.id}/receipt`, this.#admission);
    const fresh = claimsOf(receipt);
    if (!fresh) return;
    const seen = seenFrom(ticket);
    const receipts = seen.receipts.filter((jws) => {
      const old = claimsOf(jws);
      return old && jws !== receipt && !(this.#isInLog(old) && this.#isInLog(fresh));
    });
    lasting.set(nameOf(ticket), { ...seen, receipts: [...receipts, receipt] });

    // With its key, a receipt can be checked even if the server disowns that.
    if (seen.keys.some(({ kid }) => kid === fresh.kid)) return;
    /** @type {{keys: PublicKey[]}} */
    const { keys } = await requestOnce("keys", {});
    const now = seenFrom(ticket);
    const signers = keys.filter(({ kid }) => kid === fresh.kid);
    lasting.set(nameOf(ticket), { ...now, keys: [...now.keys, ...signers] });
  }
}

/** @param {Ticket | undefined} ticket @returns {Evidence} */
export function evidenceOf(ticket) {
  if (!ticket) return { heads: [], receipts: [], keys: [] };
  const { commitment, entropy, head, lostHead } = ticket.receipt;
  const seen = seenFrom(ticket);
  const heads = [lostHead ?? [], head ?? [], seen.heads.map((mark) => mark.head)].flat();
  return { ...seen, commitment, entropy, heads: [...new Set(heads)], undatedHead: head };
}

/** @param {Place} ticket */
export function forgetSeen(ticket) {
  lasting.remove(nameOf(ticket));
}

/** What a receipt or a seal says, whoever signed it. @param {unknown} jws */
export function claimsOf(jws) {
  if (typeof jws !== "string" || !/^[\w-]+\.[\w-]+\.[\w-]+$/.test(jws)) return undefined;
  try {
    const [{ alg, kid }, payload] = jws.split(".", 2)
      .map((part) => JSON.parse(new TextDecoder().decode(fromBase64Url(part))));
    return alg === "EdDSA" ? /** @type {Signed} */ ({ ...payload, kid }) : undefined;
  } catch {
    return undefined;
  }
}

/** @param {Place} ticket @returns {Seen} */
function seenFrom(ticket) {
  return lasting.get(nameOf(ticket)) ?? { heads: [], receipts: [], keys: [] };
}

/** @param {Place} ticket */
function nameOf({ id, seat }) {
  return `seen.${id}.${seat}`;
}
