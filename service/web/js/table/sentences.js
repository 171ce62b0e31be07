// What can happen in any game, in words.

import { theCards } from "../cards/names.js";
import { counted, listed } from "../page/words.js";

/** @param {GameEvent} event @param {Entry} entry @param {Voice} voice */
export function sentence(event, entry, voice) {
  const [who, whom] = "seat" in event ? [voice.subject(event.seat), voice.object(event.seat)] : [];
  switch (event.type) {
    case "game_created":
      return "The table was set.";
    case "seat_joined":
      return `${who} sat down.`;
    case "bot_seated":
      return `${/^[aeiou]/.test(event.level) ? "An" : "A"} ${event.level} bot took an open seat.`;
    case "seat_left":
      return `${who} ${event.removed ? "was removed from" : "left"} the table.`;
    case "token_issued":
      return `The operator issued a new token for ${whom}`
        + `${event.revoked ? ", and revoked the older ones" : ""}.`;
    case "dealt":
      return event.round === 1 ? "The cards were dealt." : `Round ${event.round} was dealt.`;
    case "starter_drawn":
      return `The draw for the first turn fell to ${whom}.`;
    case "cards_drawn":
      return `${who} drew ${drawn(event, voice)}.`;
    case "timed_out":
      if (isForfeit(entry)) return undefined;
      // With no clock, it is the number of moves in the turn that ran out.
      return `${voice.view.turn_seconds ? "Time" : "The turn"} ran out for ${whom}.`;
    case "time_returned": {
      const time = counted(Math.round(event.ms / 1000), "second");
      return `The server was down, so ${whom} got ${time} back.`;
    }
    case "resigned":
      return givingUp(event.seat, entry, voice);
    case "undone":
      return `${voice.subject(entry.seat ?? 0)} took back ${counted(event.seqs.length, "move")}.`;
    case "game_finished": {
      const winners = event.winners.map((seat, place) =>
        place ? voice.object(seat) : voice.subject(seat));
      const outcome = winners.length ? `${listed(winners)} won.` : "Nobody won.";
      // A resignation has been told already.
      const cause = event.reason === "resigned" ? "" : ending(event, entry, voice);
      return `${cause} ${outcome}`.trim();
    }
    default:
      return undefined;
  }
}

/**
 * Why a game ended. Empty if it was played out.
 * @param {Pick<Result, "reason">} result @param {Entry | undefined} last @param {Voice} voice
 */
export function ending({ reason }, last, voice) {
  switch (reason) {
    case "stalemate":
      return "Nobody could make progress.";
    case "resigned":
      return typeof last?.seat === "number" ? givingUp(last.seat, last, voice) : "";
    case "aborted":
      return `The game was called off ${voice.view.table ? "by the operator" : "before the deal"}.`;
    case "abandoned":
      return voice.view.table
        ? "The game was closed, as nobody had moved for too long."
        : "The game was closed, as its seats were never all taken.";
    default:
      return "";
  }
}

/** Names face-down cards to those who saw them. @param {FaceDown} event @param {Voice} voice */
export function drawn({ seat, count, cards }, voice) {
  return cards && voice.sees(seat) ? theCards(cards) : counted(count, "card");
}

/** The log has the timeout that costs a seat as a resignation. @param {Entry} entry */
export function isForfeit({ by, move }) {
  return by === "timeout" && move?.type === "resign";
}

/** @param {number} seat @param {Entry} entry @param {Voice} voice */
function givingUp(seat, entry, voice) {
  const act = isForfeit(entry) ? "ran out of time three turns in a row, and forfeited" : "resigned";
  return `${voice.subject(seat)} ${act}.`;
}
