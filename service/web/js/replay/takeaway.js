// What lets a player check a game without this page: the command, and the files that it reads.

import { request } from "../api/http.js";
import { h } from "../page/dom.js";

const KEYS_FILE = "cardledger-keys.json";

/** A file's id may be any text, and this goes into a shell. @param {string} id */
export function recordFile(id) {
  return `cardledger-${/^[\w-]+$/.test(id) ? id : "record"}.json`;
}

/** @param {string} text */
export function isHash(text) {
  return /^[0-9a-f]{64}$/.test(text);
}

/**
 * @param {string} id
 * @param {{commitment?: string, head?: string, receipts: string[], sealed: boolean}} against
 */
export function verifyCommand(id, { commitment = "", head = "", receipts, sealed }) {
  return [
    `cardledger verify ${recordFile(id)}`,
    isHash(commitment) && `--commitment ${commitment}`,
    isHash(head) && `--head ${head}`,
    (sealed || receipts.length > 0) && `--keys ${KEYS_FILE}`,
    ...receipts.map((receipt) => `--receipt ${receipt}`),
  ].filter(Boolean).join(" ");
}

/** The server's keys, with any kept from play that it no longer serves. @param {Evidence} kept */
export async function knownKeys(kept) {
  /** @type {{keys: PublicKey[]}} */
  const served = await request("keys").catch(() => ({ keys: [] }));
  return [...served.keys, ...kept.keys.filter(({ x }) => !served.keys.some((it) => it.x === x))];
}

/** @param {Evidence} kept */
export async function downloadKeys(kept) {
  download({ keys: await knownKeys(kept) }, KEYS_FILE);
}

/** @param {object} value @param {string} fileName */
export function download(value, fileName) {
  const href = URL.createObjectURL(new Blob([JSON.stringify(value)], { type: "application/json" }));
  h("a", { href, download: fileName }).click();
  // Some browsers read it only after the click has returned.
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}
