// The page's own shapes.

type Child = Node | string | number | false | null | undefined | Child[];

/** What a player keeps on sitting down, to hold the record to. */
interface Kept {
  commitment?: string;
  /** Only if it was sent after the commitment was kept. */
  entropy?: string;
  /** Only in what 0.1.0 stored: its newest head, and one that the server later left out. */
  head?: string;
  lostHead?: string;
}

/** A place in a game's history. */
type Mark = { version: number; head: string };
type Signed = Mark & { id: string; commitment: string; at: string; kid: string };
type PublicKey = Api<"PublicKey">;

/** All that a seat has kept of one game. */
interface Evidence extends Pick<Kept, "commitment" | "entropy"> {
  /** The newest is last. The others are those that it is not known to follow from. */
  heads: string[];
  /** The one of them that 0.1.0 kept, perhaps only after the end. */
  undatedHead?: string;
  receipts: string[];
  keys: PublicKey[];
}

/** `holds` is null where nothing was proved, either way. */
type Finding = { name: string; holds: boolean | null; words: string };

/** A position of a replay: after an entry, or at the last table of the round that it ends. */
type Stop = { at: number; beforeDeal: boolean };
/** What a replay's address says: where it is, as which seat saw it, and whose review is open. */
type Spot = Partial<Stop> & { as?: number; review?: number };
type ViewsAt = (stop: Stop, seats: number[]) => Promise<View[]>;

/** A finished game to replay. A record file has no admission. */
interface Source {
  record: AuditRecord;
  view: View;
  viewsAt: ViewsAt;
  ticket?: Ticket;
  admission?: Admission;
}

/** A seat that this browser holds. */
interface Ticket {
  id: string;
  seat: number;
  /** A guest's. A player's seat has their id instead, and opens while they are signed in. */
  token?: string;
  player?: string;
  inviteCode?: string;
  spectatorToken?: string;
  /** Not a signed receipt. Browsers have it stored under this name. */
  receipt: Kept;
  game: string;
  names: string[];
  status: string;
  version: number;
  seenAt: number;
}

/** A request for a seat: in a game to create, by an invite, or in a rematch. */
interface Booking {
  /** The Idempotency-Key of the request that takes the seat. */
  key: string;
  /** None for a rematch in which the seat is ours already. */
  entropy?: string;
  /** The entropy is not sent until this is here. */
  commitment?: string;
  creation?: { key: string; body: object };
  gameId?: string;
  inviteCode?: string;
  name?: string;
  seat?: number;
  rematchOf?: string;
  /** A guest's, for the game that the rematch follows. */
  token?: string;
  player?: string;
}

type Loss = "removed" | "left" | "revoked" | "unknown" | "gone";

/** What the server last said of a seat. One that is lost has nothing else. */
interface Standing extends Partial<Pick<View, "status" | "turn" | "result">> {
  checkedAt: number;
  lost?: Loss;
  names?: string[];
  /** Who else is at the table, as in "Bo and 1 open seat". */
  others?: string;
  isHost?: boolean;
  hasResigned?: boolean;
  openSeats?: number;
}

/** A house rule, or one key of it, as `RED_3` is of the card points. */
type Rule = { option: OptionRules; key?: string };

/** The holder of a player token. */
type Player = { token: string; id: string; name: string | null };

/** Whose requests they are, and for how long the answers are wanted. */
type Caller = { token: string | undefined; signal: AbortSignal };

/** What a player asks of quick match. */
type Wish = Partial<Omit<Api<"TicketRequest">, "game">> & { game: string; players: number };

/** `key` is the request's Idempotency-Key, and `ticketId` comes with its answer. */
type Search = { wish: Wish; key: string; since: number; ticketId?: string };
type SearchOutcome = Pick<Api<"Ticket">, "status" | "game_id">;

/** The way into one game. An onlooker has no ticket. */
type Admission = { view: View; token: string | undefined; ticket: Ticket | undefined };

/** A position to draw. `hands` and `feet` are by seat, for those that lie face up. */
interface Scene<Table = any> {
  view: View<Table>;
  names: string[];
  entry?: Entry;
  hands?: (Card[] | null)[];
  feet?: Card[][];
}

/** How a log speaks of seats, and whose face-down cards it may name. */
interface Voice {
  view: View;
  subject(seat: number): string;
  object(seat: number): string;
  sees(seat: number): boolean;
}

/** What a game's controls may ask of the table. */
interface Dealer {
  play(move: Move): void;
  /** Resolves to the server's objection, or to null. */
  check(move: Move): Promise<string | null>;
  say(sentence: string): void;
  redraw(): void;
}

/** Keeps a game's log, through any number of connections. */
interface GameListener {
  /** Its last entry, to resume from. */
  place(): { after: number; head?: string };
  /** With a view, it is up to date. Returns false to be followed afresh from its `place`. */
  hear(entries: Entry[], view?: View): boolean;
  /** The server has lost entries, and the whole log follows. */
  reset(): void;
}

/** Keeps a player's list of games. */
interface PlayerListener {
  /** Fetches the list anew, as changes may have been missed. */
  list(): Promise<unknown>;
  hear(message: Api<"GameMessage"> | Api<"GameGoneMessage">): void;
}

/** Whoever a game is followed for. */
interface Audience {
  show(view: View, entries: Entry[]): void;
  startOver(): void;
  redraw(): void;
}

/** A player's half-made move, and the controls that finish it. */
interface Controls<Table = any> {
  draw(scene: Scene<Table>): { board: Child; prompt: string; actions: Child; hand: Child };
  /** Picks the cards of a hint, and says in whole sentences what it is and why. */
  suggest(hint: Api<"Hint">, scene: Scene<Table>): string;
  /** Drops what is picked, unless the move that was `played` had no use for it. */
  clear(played?: Move): void;
}

type ScoreLine = { seats: number[]; scores: number[] };

/** All that the page knows of one game. */
interface GameLook<Table = any> {
  title: string;
  blurb: string;
  emblem: Card[];
  /** Null where the page doesn't know the game's pack. */
  jokersPerPack: number | null;
  /** How to play it with a keyboard, in whole sentences. */
  keys?: string;
  board(scene: Scene<Table>): Child;
  controls(dealer: Dealer): Controls<Table>;
  /** In place of whose turn it is, where a seat is asked something out of turn. */
  heading?(scene: Scene<Table>): string | undefined;
  /** A move that the bot would make, and why, in whole sentences. */
  advice(hint: Api<"Hint">): string;
  /** A review's `cost`, with its unit. */
  loss?(cost: number): string;
  sentence(event: GameEvent, voice: Voice): string | undefined;
  /** For an event that neither the game nor the log has a sentence for. */
  lastResort?(event: GameEvent, voice: Voice): string | undefined;
  sheets(scene: Scene<Table>): Element[];
  /** What a seat has to show for the game, beside its final score. */
  winnings?(scene: Scene<Table>, seat: number): Child;
  scoreTitle: string;
  /** Each side's score after each entry. */
  scoreLines(entries: Entry[], view: View<Table>): ScoreLine[];
}
