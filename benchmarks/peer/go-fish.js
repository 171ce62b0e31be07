// Two-player `family` Go Fish for boardgame.io, written to be as quick as that library allows.
import core from "boardgame.io/dist/cjs/core.js";

const RANKS = ["A", "2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K"];
const PACK = [..."CDHS"].flatMap((suit) => RANKS.map((rank) => rank + suit));
const HAND_SIZE = 5;
const BOOK_SIZE = 4;

const rankOf = (card) => card.slice(0, -1);

function takeRank(G, seat, rank) {
  const cards = G.hands[seat].filter((card) => rankOf(card) === rank);
  if (cards.length) G.hands[seat] = G.hands[seat].filter((card) => rankOf(card) !== rank);
  return cards;
}

function layBook(G, seat, rank) {
  if (G.hands[seat].filter((card) => rankOf(card) === rank).length < BOOK_SIZE) return;
  takeRank(G, seat, rank);
  G.books[seat].push(rank);
}

function draw(G, seat) {
  const card = G.stock.pop();
  if (!card) return;
  G.hands[seat].push(card);
  layBook(G, seat, rankOf(card));
}

function ask({ G, playerID, events }, rank) {
  const seat = Number(playerID);
  if (!G.hands[seat].some((card) => rankOf(card) === rank)) return core.INVALID_MOVE;
  const given = takeRank(G, 1 - seat, rank);
  if (given.length) {
    G.hands[seat].push(...given);
    layBook(G, seat, rank);
  } else {
    draw(G, seat);
    events.endTurn();
  }
  const next = given.length ? seat : 1 - seat;
  for (const empty of [next, 1 - next]) if (!G.hands[empty].length) draw(G, empty);
}

export const GoFish = {
  name: "go-fish",
  minPlayers: 2,
  maxPlayers: 2,
  disableUndo: true,
  setup({ random }) {
    const stock = random.Shuffle(PACK);
    const hands = [stock.splice(0, HAND_SIZE), stock.splice(0, HAND_SIZE)];
    const G = { stock, hands, books: [[], []] };
    for (const seat of [0, 1]) for (const rank of RANKS) layBook(G, seat, rank);
    return G;
  },
  moves: { ask: { move: ask, client: false } },
  endIf({ G }) {
    const scores = G.books.map((books) => books.length);
    return scores[0] + scores[1] === RANKS.length ? { scores } : undefined;
  },
  playerView: ({ G, playerID }) => ({
    hand: playerID === null ? null : G.hands[playerID],
    stock: G.stock.length,
    cards: G.hands.map((hand) => hand.length),
    books: G.books,
  }),
};
