// A game's log in plain sentences. An event that the page doesn't know is passed over.

import { h } from "../page/dom.js";
import { namesIn } from "../page/words.js";
import { sentence } from "./sentences.js";

// They are about the seat's own player, whoever made the move.
const NOT_ACTS = ["hand_dealt", "game_finished"];

/** @param {View} view @param {number | null} you Who is spoken to. @returns {Voice} */
export function voiceFor(view, you, sees = (/** @type {number} */ seat) => seat === you) {
  const names = namesIn(view);
  return {
    view,
    subject: (seat) => (seat === you ? "You" : names[seat]),
    object: (seat) => (seat === you ? "you" : names[seat]),
    sees,
  };
}

/**
 * A view names only the last to hold each seat, so one who has left since is "someone".
 * @param {Voice} voice @param {Entry} entry @param {Entry[]} log
 * @returns {Voice}
 */
export function voiceAt(voice, entry, log) {
  const seats = seatsIn(entry, "seat_joined", "token_issued", "seat_left");
  const hasLeft = seats.length > 0 && log.some((later) => later.seq >= entry.seq
    && seatsIn(later, "seat_left").some((seat) => seats.includes(seat)));
  return hasLeft ? { ...voice, subject: () => "Someone", object: () => "someone" } : voice;
}

/** @param {Entry} entry @param {GameLook} look @param {Voice} plain */
export function tell(entry, look, plain) {
  const helped = playedFor(entry, plain.view);
  if (helped === null) return runOn(entry, look, () => plain);
  const standIn = `A bot playing for ${plain.object(helped)}`;
  /** @type {Voice} */
  const acting = { ...plain, subject: (seat) => (seat === helped ? standIn : plain.subject(seat)) };
  const told = runOn(entry, look, ({ type }) => (NOT_ACTS.includes(type) ? plain : acting));
  const [before, ...after] = told.split(standIn);
  return after.length ? before + standIn + after.join("The bot") : `${standIn} moved. ${told}`;
}

/** @param {Entry} entry @param {GameLook} look @param {(event: GameEvent) => Voice} voiceOf */
function runOn(entry, look, voiceOf) {
  let told = "";
  let last = { subject: "", verb: "" };
  for (const event of entry.events) {
    const voice = voiceOf(event);
    const words = look.sentence(event, voice) ?? sentence(event, entry, voice)
      ?? look.lastResort?.(event, voice);
    if (!words) continue;
    const actor = "seat" in event ? `${voice.subject(event.seat)} ` : "";
    const subject = words.startsWith(actor) ? actor : "";
    const [verb, ...rest] = words.slice(subject.length).split(" ");
    // One player's acts run on: "Ada melded two 8s, one king, then picked up the foot."
    if (subject && subject === last.subject) {
      const clause = verb === last.verb ? rest : ["then", verb, ...rest];
      told = `${told.slice(0, -1)}, ${clause.join(" ")}`;
    } else told += ` ${words}`;
    last = { subject, verb };
  }
  return told.trim();
}

/** For a move that a bot made in a person's seat. @param {Entry} entry @param {View} view */
export function standInMark(entry, view) {
  return playedFor(entry, view) !== null && h("small", { class: "stand-in" }, " ",
    h("span", { class: "badge" }, "Bot"), ` Entry ${entry.seq} · `,
    h("time", { datetime: entry.at }, timeOf(entry)));
}

/** In the reader's time zone, with the date unless that is today. @param {Entry} entry */
export function timeOf({ at }) {
  const time = new Date(at);
  const isToday = time.toDateString() === new Date().toDateString();
  return time.toLocaleString(undefined,
    { dateStyle: isToday ? undefined : "medium", timeStyle: "medium" });
}

/** @param {Element} list */
export function scroller(list) {
  return h("div", { class: "lines", tabindex: 0, role: "group", "aria-label": "Moves" }, list);
}

/** @param {Entry} entry @param {Child[]} words */
export function logLine({ seq, seat }, ...words) {
  return h("li", { "data-seq": seq, "data-seat": seat }, words);
}

/** @param {Entry[]} entries */
export function undoneBy(entries) {
  return entries
    .flatMap(({ events }) => events)
    .flatMap((event) => (event.type === "undone" ? event.seqs : []));
}

/** The person's seat that a bot made this move in. @param {Entry} entry @param {View} view */
function playedFor({ seat, by, move }, view) {
  if (seat === null || !move || move.type === "resign") return null;
  return by !== "player" && view.seats[seat].kind === "human" ? seat : null;
}

/** @param {Entry} entry @param {GameEvent["type"][]} types */
function seatsIn({ events }, ...types) {
  return events.flatMap((event) =>
    (types.includes(event.type) && "seat" in event ? event.seat : []));
}

/** The log beside a live table. */
export class Log {
  #list = h("ol");
  /** @type {Voice | undefined} */
  #lastVoice;
  element = h("aside", { class: "log", "aria-label": "Log" },
    h("h2", {}, "Log"), scroller(this.#list));

  /** Returns what it said. @param {Entry[]} entries @param {GameLook} look @param {Voice} voice */
  add(entries, look, voice) {
    const said = entries.flatMap((entry) => {
      // Someone whom we see leave was still named in the view before.
      const isSeenLeaving = entry === entries[0] && seatsIn(entry, "seat_left").length > 0;
      const words = tell(entry, look,
        (isSeenLeaving && this.#lastVoice) || voiceAt(voice, entry, entries));
      if (words) this.#list.append(logLine(entry, words, standInMark(entry, voice.view)));
      return words || [];
    });
    this.#lastVoice = voice;
    for (const seq of undoneBy(entries)) this.#list.querySelector(`[data-seq="${seq}"]`)?.remove();
    return said;
  }

  clear() {
    this.#list.replaceChildren();
  }
}
