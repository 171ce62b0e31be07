import { ofRank, plural, theCards } from "../../cards/names.js";
import { counted } from "../../page/words.js";
import { board, booksOf } from "./board.js";
import { Asking } from "./controls.js";

/** @type {GameLook<GoFishTable>} */
export const goFish = {
  title: "Go Fish",
  blurb: "Ask for ranks and collect books. Five minutes.",
  emblem: ["7C", "7D", "7S", "7H"],
  jokersPerPack: 0,
  keys: "With a keyboard, the arrows move along your cards, Space picks a rank, and Tab leads on "
    + "to whom to ask.",
  board,
  controls: (dealer) => new Asking(dealer),
  advice: ({ reason }) => reason ?? "",
  loss: (cost) => counted(Math.max(Math.round(cost / 10), 1) / 10, "card"),
  sentence,
  sheets: () => [],
  winnings: booksOf,
  scoreTitle: "Books",
  scoreLines: (entries, view) => view.seats.map((_, seat) => {
    let books = 0;
    const scores = entries.map(({ events }) => {
      books += events.filter((event) => event.type === "book_laid" && event.seat === seat).length;
      return books;
    });
    return { seats: [seat], scores };
  }),
};

/** @param {GameEvent} event @param {Voice} voice */
function sentence(event, { subject, object }) {
  switch (event.type) {
    case "asked":
      return `${subject(event.seat)} asked ${object(event.target)} for ${plural(event.rank)}.`;
    case "cards_given":
      return `${subject(event.seat)} handed over ${ofRank(event.count, event.rank)}.`;
    case "missed":
      return "Go fish!";
    case "card_shown":
      return `${subject(event.seat)} showed ${theCards([event.card])} and kept the turn.`;
    case "book_laid":
      return `${subject(event.seat)} laid down a book of ${plural(event.rank)}.`;
    default:
      return undefined;
  }
}
