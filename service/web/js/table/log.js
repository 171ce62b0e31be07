// A game's log in plain sentences. An event that the page doesn't know is passed over.

import { theCards } from "../cards/names.js";
import { h } from "../page/dom.js";
import { counted, listed, namesIn } from "../page/words.js";

/** @type {Record<string, string>} */
export const ENDINGS = {
  stalemate: "Nobody could make progress.",
  resigned: "It ended by resignation.",
  aborted: "It was called off.",
  abandoned: "It was left for too long.",
};

/** @param {View} view @param {number | null} you Who is spoken to. @returns {Voice} */
export function voiceFor(view, you, sees = (/** @type {number} */ seat) => seat === you) {
  const names = namesIn(view);
  return {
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
  const seats = entry.events.flatMap((event) =>
    (event.type === "seat_joined" || event.type === "token_issued" ? event.seat : []));
  const hasLeft = seats.length > 0 && log.some(({ seq, events }) => seq > entry.seq
    && events.some((event) => event.type === "seat_left" && seats.includes(event.seat)));
  return hasLeft ? { ...voice, subject: () => "Someone", object: () => "someone" } : voice;
}

/** @param {Entry} entry @param {GameLook} look @param {Voice} voice */
export function tell(entry, look, voice) {
  let told = "";
  let last = { subject: "", verb: "" };
  for (const event of entry.events) {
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

/** Names face-down cards to those who saw them. @param {FaceDown} event @param {Voice} voice */
export function drawn({ seat, count, cards }, voice) {
  return cards && voice.sees(seat) ? theCards(cards) : counted(count, "card");
}

/** @param {GameEvent} event @param {Entry} entry @param {Voice} voice */
function sentence(event, entry, voice) {
  switch (event.type) {
    case "game_created":
      return "The table was set.";
    case "seat_joined":
    case "bot_seated":
      return `${voice.subject(event.seat)} sat down.`;
    case "seat_left":
      return event.removed ? "Someone was removed from the table." : "Someone left the table.";
    case "token_issued":
      return `The operator issued a new token for ${voice.object(event.seat)}.`;
    case "dealt":
      return event.round === 1 ? "The cards were dealt." : `Round ${event.round} was dealt.`;
    case "starter_drawn":
      return `The draw for the first turn fell to ${voice.object(event.seat)}.`;
    case "cards_drawn":
      return `${voice.subject(event.seat)} drew ${drawn(event, voice)}.`;
    case "timed_out":
      return `Time ran out for ${voice.object(event.seat)}, so a bot played the turn.`;
    case "time_returned": {
      const time = counted(Math.round(event.ms / 1000), "second");
      return `The server was down, so ${voice.object(event.seat)} got ${time} back.`;
    }
    case "resigned":
      return `${voice.subject(event.seat)} resigned.`;
    case "undone":
      return `${voice.subject(entry.seat ?? 0)} took back ${counted(event.seqs.length, "move")}.`;
    case "game_finished": {
      const winners = event.winners.map((seat, place) =>
        place ? voice.object(seat) : voice.subject(seat));
      return winners.length ? `${listed(winners)} won.` : "The game ended with no winner.";
    }
    default:
      return undefined;
  }
}

/** The log beside a live table. */
export class Log {
  #list = h("ol");
  element = h("aside", { class: "log", "aria-label": "Log" },
    h("h2", {}, "Log"), scroller(this.#list));

  /** Returns what it said. @param {Entry[]} entries @param {GameLook} look @param {Voice} voice */
  add(entries, look, voice) {
    const said = entries.flatMap((entry) => {
      const words = tell(entry, look, voiceAt(voice, entry, entries));
      if (words) this.#list.append(logLine(entry, words));
      return words || [];
    });
    for (const seq of undoneBy(entries)) this.#list.querySelector(`[data-seq="${seq}"]`)?.remove();
    return said;
  }

  clear() {
    this.#list.replaceChildren();
  }
}
