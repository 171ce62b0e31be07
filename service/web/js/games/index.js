// The games that the page can draw. Any other is still playable, from its legal moves.

import { goFish } from "./go-fish/index.js";
import { handAndFoot } from "./hand-and-foot/index.js";
import { plainLook } from "./plain.js";

/** @type {Record<string, GameLook | undefined>} */
const LOOKS = { go_fish: goFish, hand_and_foot: handAndFoot };

/** @param {string} game */
export function lookOf(game) {
  return LOOKS[game] ?? plainLook(game);
}
