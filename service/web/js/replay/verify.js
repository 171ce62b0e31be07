// The recipe of docs/records.md, checked with WebCrypto.

import { JOKER, RANKS, sorted, SUITS } from "../cards/names.js";
import { fromHex, toHex } from "../page/bytes.js";
import { counted, namesIn } from "../page/words.js";
import { checkCommitment, checkEntropy, findingOf } from "./kept.js";

const utf8 = new TextEncoder();
const UNKNOWN_PACK = findingOf("Shuffles")(null, "They don't follow from the seed and a plain "
  + "pack, and the page doesn't know this game's own. Run the command under “Kept from play”.");

/**
 * @param {AuditRecord} record
 * @param {Evidence} kept
 * @param {number | null} jokersPerPack
 * @returns {Promise<Finding[]>}
 */
export async function verify({ id, seed: seedHex, entries, names }, kept, jokersPerPack) {
  const seed = fromHex(seedHex);
  const events = entries.flatMap((entry) => entry.events);
  const [created] = events;
  if (created?.type !== "game_created" || created.id !== id) {
    return [findingOf("Record")(false, "It does not begin by creating this game.")];
  }
  const entropies = created.seats.map(() => "");
  for (const event of events) {
    if (event.type === "seat_joined") entropies[event.seat] = event.entropy;
    if (event.type === "seat_left") entropies[event.seat] = "";
  }
  const pack = [
    ...Object.keys(SUITS).flatMap((suit) => RANKS.map((rank) => rank + suit)),
    ...Array(jokersPerPack ?? 0).fill(JOKER),
  ];
  const cards = Array(created.options.packs ?? 1).fill(pack).flat();
  const key = await shuffleKey(seed, entropies);
  const decks = await checkDecks(events, cards, key, created.stacked_decks ?? []);
  const seats = created.seats.map((_, seat) => ({ name: names?.[seat] ?? null }));
  const isDealt = events.some(({ type }) => type === "dealt");
  return [
    checkCommitment(toHex(await sha256(seed)), created.commitment, kept.commitment),
    decks.holds === false && jokersPerPack === null ? UNKNOWN_PACK : decks,
    ...await checkReshuffles(events, key),
    ...await checkStarter(events, created.seats.length, key),
    ...isDealt ? [checkEntropy(events, kept, namesIn({ seats }))] : [],
    await checkChain(entries, seed),
  ];
}

/**
 * @param {GameEvent[]} events
 * @param {Card[]} cards Unshuffled.
 * @param {string} key
 * @param {Card[][]} stacks
 */
async function checkDecks(events, cards, key, stacks) {
  const finding = findingOf("Shuffles");
  const deals = events.filter((event) => event.type === "dealt");
  if (!deals.length) return finding(true, "No cards were dealt.");
  for (const [index, { deck }] of deals.entries()) {
    const top = stacks[index] ?? [];
    const rest = await shuffled(cards, key, index + 1);
    for (const card of top) rest.splice(rest.indexOf(card), 1);
    if (String([...top, ...rest]) !== String(deck)) {
      return finding(false, `The deck of round ${index + 1} does not follow from the seed.`);
    }
  }
  return stacks.some((top) => top.length)
    ? finding(null, "The game's creator chose the top cards. The rest follow from the seed.")
    : finding(true, `${counted(deals.length, "deck")} rebuilt from the seed, card for card.`);
}

/** @param {GameEvent[]} events @param {number} players @param {string} key */
async function checkStarter(events, players, key) {
  const drawn = events.find((event) => event.type === "starter_drawn");
  if (!drawn) return [];
  const [first] = await shuffled([...Array(players).keys()].map(String), `${key}:starter`, 1);
  const holds = first === String(drawn.seat);
  const words = `It ${holds ? "follows" : "does not follow"} from the seed.`;
  return [findingOf("First turn")(holds, words)];
}

/** @param {{type: string, deck?: Card[]}[]} events @param {string} key */
async function checkReshuffles(events, key) {
  const finding = findingOf("Reshuffles");
  const decks = events.filter(({ type }) => type === "reshuffled").map(({ deck }) => deck ?? []);
  for (const [index, deck] of decks.entries()) {
    const rebuilt = await shuffled(sorted(deck, [...RANKS, JOKER]), `${key}:reshuffle`, index + 1);
    if (String(rebuilt) !== String(deck)) {
      return [finding(false, `Reshuffle ${index + 1} does not follow from the seed.`)];
    }
  }
  const words = `${counted(decks.length, "reshuffle")} rebuilt from the seed.`;
  return decks.length ? [finding(true, words)] : [];
}

/** @param {Entry[]} entries @param {Uint8Array<ArrayBuffer>} seed */
async function checkChain(entries, seed) {
  const finding = findingOf("Chain");
  const hmac = { name: "HMAC", hash: "SHA-256" };
  const key = await crypto.subtle.importKey("raw", seed, hmac, false, ["sign"]);
  const sound = await Promise.all(entries.map(async ({ hash, ...body }, place) => {
    const message = utf8.encode((entries[place - 1]?.hash ?? "") + canonical(body));
    const actual = toHex(new Uint8Array(await crypto.subtle.sign(hmac, key, message)));
    return actual === hash && body.seq === place + 1;
  }));
  const broken = sound.indexOf(false);
  if (broken >= 0) return finding(false, `Entry ${broken + 1} does not match its hash.`);
  return entries.at(-1)?.events.some(({ type }) => type === "game_finished")
    ? finding(true, `All ${entries.length} entries link up.`)
    : finding(false, "The record stops before the game does.");
}

/** @param {Uint8Array} seed @param {string[]} entropies */
async function shuffleKey(seed, entropies) {
  const digests = await Promise.all(entropies.map((entropy) => sha256(utf8.encode(entropy))));
  return toHex(await sha256(Uint8Array.from([seed, ...digests].flatMap((bytes) => [...bytes]))));
}

/** @param {Card[]} cards @param {string} key @param {number} round */
async function shuffled(cards, key, round) {
  const tagged = await Promise.all(cards.map(async (card, place) => {
    return { card, tag: toHex(await sha256(utf8.encode(`${key}:${round}:${place}`))) };
  }));
  return tagged.sort((one, other) => (one.tag < other.tag ? -1 : 1)).map(({ card }) => card);
}

/** @param {Uint8Array<ArrayBuffer>} bytes */
async function sha256(bytes) {
  return new Uint8Array(await crypto.subtle.digest("SHA-256", bytes));
}

/** RFC 8785, which is JavaScript's JSON with sorted keys. @param {any} value @returns {string} */
function canonical(value) {
  if (Array.isArray(value)) return `[${value.map(canonical)}]`;
  if (value === null || typeof value !== "object") return JSON.stringify(value);
  const keys = Object.keys(value).sort();
  return `{${keys.map((key) => `${JSON.stringify(key)}:${canonical(value[key])}`)}}`;
}
