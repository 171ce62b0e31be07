// How a game stands, in a few words for a list.

import { counted, sideName } from "../page/words.js";

/** @type {Record<string, string>} */
const NO_WINNER = { aborted: "Called off", abandoned: "Abandoned" };

/**
 * @param {Pick<Standing, "result" | "turn" | "names" | "hasResigned" | "openSeats">} standing
 * @param {number} [you] The reader's seat.
 */
export function standingInWords({ result, turn, names = [], hasResigned, openSeats = 0 }, you) {
  if (result) {
    const { winners, reason } = result;
    if (!winners.length) return NO_WINNER[reason] ?? "No winner";
    return `${sideName(winners, names.map((name, seat) => (seat === you ? "You" : name)))} won`;
  }
  if (typeof turn !== "number") return `Waiting for ${counted(openSeats, "player")}`;
  // Not "You resigned": three timeouts do the same.
  if (hasResigned) return turn === you ? "You are out" : `You are out · ${names[turn]}'s turn`;
  return turn === you ? "Your turn" : `${names[turn]}'s turn`;
}
