// The recipe of docs/seals.md: a record's seal, and the receipts that were kept from play.

import { claimsOf } from "../api/witness.js";
import { fromBase64Url } from "../page/bytes.js";
import { findingOf } from "./kept.js";

/** Why a signature could not be checked. */
const OBSTACLES = {
  noKeys: "Not checked: the server's keys could not be fetched.",
  otherKey: "Not checked: it names a key that is not this server's. The command checks it, with "
    + "the keys of the server where the game was played.",
  noEd25519: "Not checked: this browser has no Ed25519. The command under “Kept from play” has.",
};

/**
 * @param {AuditRecord} record
 * @param {string[]} receipts
 * @param {PublicKey[]} keys
 * @returns {Promise<Finding[]>}
 */
export async function checkSignatures(record, receipts, keys) {
  const seal = await checkSeal(record, keys);
  const each = await Promise.all(receipts.map((jws) =>
    checkReceipt(jws, record, keys, Boolean(seal.holds))));
  const worst = each.find(({ holds }) => holds === false) ?? each.find(({ holds }) => !holds);
  const none = findingOf("Receipt")(null, "You kept no signed receipt from play.");
  return [seal, worst ?? each.at(-1) ?? none];
}

/** @param {AuditRecord} record @param {PublicKey[]} keys */
async function checkSeal(record, keys) {
  const finding = findingOf("Seal");
  const { seal, entries } = record;
  if (seal === undefined || seal === null) {
    return finding(null, "The record has none, so no server vouches for it.");
  }
  const claims = claimsOf(seal);
  if (!claims) return finding(false, "It is damaged.");
  if (claims.version !== entries.length || !agrees(claims, record)) {
    return finding(false, "It was made for another game, or another ending.");
  }
  const signed = await checkSignature(seal, claims, keys);
  if (typeof signed === "string") return finding(null, signed);
  return signed
    ? finding(true, "This server's key signed the hash of the last entry.")
    : finding(false, "Its signature is false.");
}

/**
 * @param {string} jws
 * @param {AuditRecord} record
 * @param {PublicKey[]} keys
 * @param {boolean} sealed
 */
async function checkReceipt(jws, record, keys, sealed) {
  const finding = findingOf("Receipt");
  const claims = claimsOf(jws);
  const signed = claims && await checkSignature(jws, claims, keys);
  if (!claims || !signed) return finding(false, "The one that you kept has a false signature.");
  const entry = `entry ${claims.version}`;
  if (!agrees(claims, record)) {
    return finding(false, signed === true && sealed
      ? `The server signed two histories: this record, and the one in your receipt for ${entry}.`
      : `This is not the history in your receipt for ${entry}.`);
  }
  return signed === true
    ? finding(true, `In play, the server signed this history up to ${entry}.`)
    : finding(null, signed);
}

/** @param {Signed} claims @param {AuditRecord} record */
function agrees({ id, commitment, version, head, at }, { entries }) {
  const [[created], entry] = [entries[0].events, entries[version - 1]];
  return created.type === "game_created" && created.id === id && created.commitment === commitment
    && entry?.hash === head && entry.at === at;
}

/**
 * Whether it is good, or why we can't tell.
 * @param {string} jws
 * @param {Signed} claims
 * @param {PublicKey[]} keys
 */
async function checkSignature(jws, { kid }, keys) {
  const named = keys.find((key) => key.kid === kid && key.crv === "Ed25519");
  if (!named) return keys.length ? OBSTACLES.otherKey : OBSTACLES.noKeys;
  const end = jws.lastIndexOf(".");
  try {
    const raw = fromBase64Url(named.x);
    const key = await crypto.subtle.importKey("raw", raw, "Ed25519", false, ["verify"]);
    const message = new TextEncoder().encode(jws.slice(0, end));
    return await crypto.subtle.verify("Ed25519", key, fromBase64Url(jws.slice(end + 1)), message);
  } catch (error) {
    const isMissing = error instanceof DOMException && error.name === "NotSupportedError";
    return isMissing && OBSTACLES.noEd25519;
  }
}
