// The parts of openapi.yaml that the page reads.

type Card = string;
type MeldItem = { rank: string; cards: Card[] };
type Meld = MeldItem & { book: string | null };
type Tagged<Kinds> = { [Type in keyof Kinds]: { type: Type } & Kinds[Type] }[keyof Kinds];

type Move = Tagged<{
  ask: { rank: string; target: number };
  draw: {};
  take_train: { count?: number; melds?: MeldItem[] };
  meld: { melds: MeldItem[] };
  discard: { card: Card };
  undo: { scope?: "move" | "turn" };
  resign: {};
}>;

type FaceDown = { seat: number; count: number; cards?: Card[] };
type BookChange = { seat: number; side: number; rank: string; book: string };

type GameEvent = Tagged<{
  game_created: {
    id: string;
    game: string;
    options: Options;
    seats: unknown[];
    stacked_decks?: Card[][];
    commitment: string;
  };
  seat_joined: { seat: number; entropy: string };
  bot_seated: { seat: number };
  token_issued: { seat: number };
  dealt: { round: number; deck?: Card[] };
  hand_dealt: FaceDown & { foot?: number };
  cards_drawn: FaceDown;
  timed_out: { seat: number };
  time_returned: { seat: number; ms: number };
  resigned: { seat: number };
  undone: { seqs: number[] };
  game_finished: Result;
  asked: { seat: number; target: number; rank: string };
  cards_given: { seat: number; to: number; rank: string; count: number };
  missed: { seat: number; target: number };
  card_shown: { seat: number; card: Card };
  book_laid: { seat: number; rank: string };
  train_taken: { seat: number; count: number; claimed: Card };
  melded: { seat: number; side: number } & MeldItem;
  opened: { seat: number; points: number };
  book_completed: BookChange;
  book_spoiled: BookChange;
  discarded: { seat: number; card: Card };
  foot_picked_up: FaceDown;
  red_three_laid: { seat: number; side: number; card: Card };
  replacements_drawn: FaceDown;
  undo_required: { seat: number };
  went_out: { seat: number };
  round_scored: ScoreSheet;
}>;

interface Entry {
  seq: number;
  at: string;
  seat: number | null;
  by: string;
  events: GameEvent[];
  hash: string;
}

type Options = Record<string, any>;
type Result = { winners: number[]; scores: number[]; reason: string };
type Seat = { kind: string; name: string | null; level?: string; resigned?: boolean };

interface View<Table = any> {
  id: string;
  game: string;
  status: "waiting" | "playing" | "finished";
  version: number;
  head: string;
  commitment: string;
  stacked: boolean;
  hints: boolean;
  options: Options;
  seats: Seat[];
  you: number | null;
  turn: number | null;
  turn_seconds: number | null;
  deadline: string | null;
  table: Table;
  legal_moves: Move[];
  result: Result | null;
  rematch_id: string | null;
}

interface GoFishTable {
  hand: Card[] | null;
  stock: number;
  players: { cards: number; books: string[] }[];
}

interface Side {
  seats: number[];
  melds: Meld[];
  opened: boolean;
  melded_points: number;
  red_threes: number;
  score: number;
}

type SheetItem = "melded_points" | "book_bonus" | "red_three_bonus" | "going_out_bonus";

interface ScoreSheet {
  round: number;
  reason: string;
  went_out: number | null;
  sides: ({ seats: number[] } & Record<SheetItem | "penalty" | "total" | "score", number>)[];
}

interface HandAndFootTable {
  round: number;
  minimum: number;
  phase: string;
  hand: Card[] | null;
  stock: number;
  train: Card[];
  players: { cards: number; foot: number; in_foot: boolean }[];
  sides: Side[];
  rounds: ScoreSheet[];
}

interface ValueRules {
  type: string;
  minimum?: number;
  maximum?: number;
  enum?: (string | number)[];
  properties?: Record<string, ValueRules>;
}

interface OptionRules extends ValueRules {
  name: string;
  description: string;
  defaults_by_players: Record<string, Record<string, any>>;
}

interface GameRules {
  game: string;
  title: string;
  min_players: number;
  max_players: number;
  presets: string[];
  default_preset: string;
  options: OptionRules[];
}

type Rules = { games: GameRules[]; bot_levels: string[] };
type Seated = { id: string; seat: number; token: string; view: View };
type AuditRecord = { format_version: number; id: string; seed: string; entries: Entry[] };
