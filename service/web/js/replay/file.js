// Reading a record file. It stays in this tab, so that its positions have addresses too.

import { randomHex } from "../page/bytes.js";
import { visible } from "../page/labels.js";
import { thisTab } from "../page/storage.js";

const MIB = 2 ** 20;
// Indented and in UTF-16, a record is several times its compact size.
const LARGEST_FILE = 16 * MIB;
// The server's limit, less room for the rest of the request.
const LARGEST_RECORD = 2 * MIB - 64;
const TOO_LARGE = "It is too large for the viewer, which takes a record of 2 MiB without its "
  + "spacing. “cardledger replay” reads larger ones.";

/** Resolves to its address. @param {File} file */
export async function openFile(file) {
  const record = recordIn(await textOf(file));
  const name = randomHex().slice(0, 8);
  // An older one must not outlast it, if this one doesn't fit.
  thisTab.remove("record");
  thisTab.set("record", { name, record });
  return `#/record/${name}`;
}

/** @param {string} name @returns {AuditRecord} */
export function openedFile(name) {
  const opened = thisTab.get("record");
  if (opened?.name !== name) throw new Error("This tab no longer has it. Choose the file again.");
  return opened.record;
}

/** @param {File} file */
async function textOf(file) {
  if (file.size > LARGEST_FILE) throw new Error(TOO_LARGE);
  let bytes = new Uint8Array(await file.arrayBuffer());
  if (bytes[0] === 0x1f && bytes[1] === 0x8b) bytes = await unpacked(file);
  // JSON begins with ASCII, so in UTF-16 its first two bytes are a byte-order mark or hold a zero.
  const isLittleEndian = bytes[0] === 0xff || bytes[1] === 0;
  const isBigEndian = bytes[0] === 0xfe || bytes[0] === 0;
  const encoding = isLittleEndian ? "utf-16le" : isBigEndian ? "utf-16be" : "utf-8";
  try {
    return new TextDecoder(encoding, { fatal: true }).decode(bytes);
  } catch {
    throw new Error("It is not a record: it is not UTF-8 or UTF-16 text.");
  }
}

/** @param {File} file */
async function unpacked(file) {
  let size = 0;
  const bounded = new TransformStream({
    transform(chunk, onward) {
      size += chunk.length;
      if (size > LARGEST_FILE) throw new RangeError();
      onward.enqueue(chunk);
    },
  });
  try {
    const stream = file.stream().pipeThrough(new DecompressionStream("gzip")).pipeThrough(bounded);
    return new Uint8Array(await new Response(stream).arrayBuffer());
  } catch {
    throw new Error(size > LARGEST_FILE ? TOO_LARGE : "Its gzip data is damaged or cut short.");
  }
}

/** The server judges the rest. @param {string} text */
function recordIn(text) {
  if (!text.trim()) throw new Error("It is empty.");
  let record, compact;
  try {
    record = JSON.parse(text);
    compact = JSON.stringify(record, refuseInfinity);
  } catch (error) {
    if (error instanceof RangeError) throw new Error("It has too large a number, or is too deep.");
    const [place] = /line \d+ column \d+/.exec(String(error)) ?? [];
    throw new Error(/^\{.*\}\r?\n\{/.test(text)
      ? "It has a record on each line. Save the one that you want as a file of its own."
      : `It is not valid JSON.${place ? ` See ${place}.` : ""}`);
  }
  if (record?.format !== "cardledger-record") {
    throw new Error("It is not a record: it has no “format”: “cardledger-record”.");
  }
  if (new Blob([compact]).size > LARGEST_RECORD) throw new Error(TOO_LARGE);
  const repeated = repeatedKeyIn(text);
  if (repeated !== undefined) {
    throw new Error(`An object in it has the key “${visible(repeated).slice(0, 40)}” twice.`);
  }
  return record;
}

/**
 * JSON.parse keeps the last value, where another program may read the first.
 * @param {string} json Valid.
 * @returns {string | undefined}
 */
function repeatedKeyIn(json) {
  /** The keys so far of each object that is open. @type {Set<string>[]} */
  const objects = [];
  // Respelt so that no string holds a quotation mark.
  const plain = json.replace(/\\./g, (escape) => (escape === '\\"' ? "\\u0022" : escape));
  for (const [token, string, colon] of plain.matchAll(/[{}]|("[^"]*")\s*(:?)/g)) {
    if (token === "{") objects.push(new Set());
    if (token === "}") objects.pop();
    if (!colon) continue;
    const [key, keys] = [JSON.parse(string), objects[objects.length - 1]];
    if (keys.has(key)) return key;
    keys.add(key);
  }
  return undefined;
}

/** Or it would be sent as null. @param {string} _key @param {unknown} value */
function refuseInfinity(_key, value) {
  if (value === Infinity || value === -Infinity) throw new RangeError();
  return value;
}
