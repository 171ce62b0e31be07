// Holding a record to the commitment, heads and entropy that were kept from play.

import { counted } from "../page/words.js";
import { undoneBy } from "../table/log.js";

/** @param {string} name @returns {(holds: boolean | null, words: string) => Finding} */
export function findingOf(name) {
  return (holds, words) => ({ name, holds, words });
}

/** @param {string} actual @param {string} recorded @param {string | undefined} kept */
export function checkCommitment(actual, recorded, kept) {
  const finding = findingOf("Commitment");
  if (actual !== recorded) return finding(false, "The seed does not match its commitment.");
  if (!kept) return finding(null, "The seed matches the record, but you kept no commitment.");
  return actual === kept
    ? finding(true, "The seed was already fixed when you kept its commitment.")
    : finding(false, "The seed does not match the commitment that you kept.");
}

/**
 * One that this browser was shown, and the record lacks.
 * @param {Entry[]} entries
 * @param {Evidence} kept
 */
export function lostHead(entries, { heads }) {
  return heads.find((head) => !entries.some(({ hash }) => hash === head));
}

/** @param {Entry[]} entries @param {string} head Kept, or typed in. @param {Evidence} kept */
export function checkHistory(entries, head, kept) {
  const finding = findingOf("History");
  if (lostHead(entries, kept)) {
    return finding(false, "Moves that you were shown in play are missing from this record.");
  }
  if (!head) return finding(null, "You kept no head from play to compare it with.");
  const seq = entries.findIndex(({ hash }) => hash === head) + 1;
  if (!seq) return finding(false, "The head that you kept is not in this record.");

  const later = entries.length - seq;
  const rest = later === 1 ? "The last entry is" : `The last ${later} entries are`;
  if (!kept.heads.includes(head) || (head === kept.undatedHead && !later)) {
    return finding(null, `This head is entry ${seq}'s. That proves the history so far only if it `
      + "was kept during play, which this browser can't tell.");
  }
  const undone = undoneBy(entries).filter((it) => it <= seq).length;
  return finding(later ? null : true, [
    `It is the game that you saw, up to entry ${seq} of ${entries.length}.`,
    undone && `You may not have seen ${counted(undone, "undone move")} in it.`,
    later && `${rest} not covered: you were not shown ${later === 1 ? "it" : "them"} in play.`,
  ].filter(Boolean).join(" "));
}

/**
 * Whoever joins or leaves changes the decks.
 * @param {GameEvent[]} events
 * @param {Evidence} kept
 * @param {string[]} names
 */
export function checkEntropy(events, { entropy }, names) {
  const finding = findingOf("Your entropy");
  if (!entropy) {
    return finding(null, "This browser kept no random text of its own for the shuffle.");
  }
  const seatings = events.filter((it) => it.type === "seat_joined" || it.type === "seat_left");
  const place = seatings.findIndex((it) => it.type === "seat_joined" && it.entropy === entropy);
  if (place < 0) return finding(false, "What this browser sent is not in the shuffle.");
  const later = seatings.slice(place + 1);
  if (later.some(({ seat }) => seat === seatings[place].seat)) {
    return finding(null, "You left that seat before the deal, so it is not in the shuffle.");
  }
  const last = later.at(-1);
  if (!last) {
    return finding(true, "This browser's random text went in last, so the server could not pick "
      + "the shuffle.");
  }
  const mixedIn = "This browser's random text is in the shuffle";
  if (last.type === "seat_left" || !last.entropy) {
    return finding(null, `${mixedIn}, but someone came or went after you. That could have given `
      + "them and the server a say in the decks.");
  }
  const name = names[last.seat];
  return finding(null, `${mixedIn}, but only whoever sits down last can prove the deal, and that `
    + `was ${name}. If you trust ${name}, look for a tick on this line in their replay.`);
}
