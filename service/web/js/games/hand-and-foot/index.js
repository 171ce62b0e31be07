import { counted } from "../../page/words.js";
import { board } from "./board.js";
import { Melding } from "./controls.js";
import { heading } from "./prompts.js";
import { scoreLines, sheets } from "./scores.js";
import { advice, sentence } from "./sentences.js";

/** @type {GameLook<HandAndFootTable>} */
export const handAndFoot = {
  title: "Hand and Foot",
  blurb: "Meld, build books and go out. An evening.",
  emblem: ["2C", "JOKER", "KS", "KH"],
  jokersPerPack: 2,
  keys: "With a keyboard, the arrows move along your cards and Space picks one. D draws, "
    + "S sets aside, M melds, X discards and U undoes.",
  board,
  controls: (dealer) => new Melding(dealer),
  heading,
  advice,
  loss: (cost) => counted(cost, "point"),
  sentence,
  sheets,
  scoreTitle: "Score, with points on the table",
  scoreLines,
};
