// The API's shapes, under short names. `npm run check` makes openapi.d.ts from openapi.yaml.

type Schemas = import("./openapi.js").components["schemas"];

type Card = string;
type Options = Record<string, any>;

/** Without "and any other field", under which a misspelt one would pass. */
type Listed<Shape> = { [Key in keyof Shape as string extends Key ? never : Key]: Shape[Key] };

/** As the page uses a shape: a card or rank is text, and an object with no fields listed is free. */
type Plain<Shape> = Shape extends Schemas["Card"] | Schemas["MeldItem"]["rank"]
  ? string
  : Shape extends unknown[]
    ? Plain<Shape[number]>[]
    : Shape extends object
      ? keyof Listed<Shape> extends never ? Options : Fields<Listed<Shape>>
      : Shape;
type Fields<Shape> = { [Key in keyof Shape]: Plain<Shape[Key]> };
type Api<Name extends keyof Schemas> = Plain<Schemas[Name]>;

/** Without the member that stands for the events of later versions. */
type Known<Event> = Event extends { type: string }
  ? string extends Event["type"] ? never : Event
  : never;

type Move = Api<"Move">;
type GameEvent = Known<Api<"Event">>;
type Entry = Omit<Api<"Entry">, "events"> & { events: GameEvent[] };
type View<Table = any> = Omit<Api<"View">, "table"> & { table: Table };
type Seated = Omit<Api<"Seated">, "view"> & { view: View };
type AuditRecord = Omit<Api<"AuditRecord">, "entries"> & { entries: Entry[] };

type Update = Omit<Api<"UpdateMessage">, "entries" | "view"> & { entries: Entry[]; view: View };
type ServerMessage = Exclude<Known<Api<"ServerMessage">>, { type: "update" }> | Update;
type ClientMessage = Api<"ClientMessage">;
type GameSummary = Api<"GameSummary">;
type MyGame = Api<"MyGame">;
type Stats = Api<"PlayerStats">;

type FaceDown = Pick<Api<"CardsDrawnEvent">, "seat" | "count" | "cards">;
type GoFishTable = Api<"GoFishTable">;
type HandAndFootTable = Api<"HandAndFootTable">;
type Meld = Api<"Meld">;
type MeldItem = Api<"MeldItem">;
type Result = Api<"Result">;
type ScoreSheet = Api<"ScoreSheet">;
type Side = Api<"Side">;

type Rules = Omit<Api<"Rules">, "games"> & { games: GameRules[] };
type GameRules = Omit<Api<"GameRules">, "options"> & { options: OptionRules[] };
type OptionRules = Omit<Api<"OptionRules">, "enum"> & { enum?: (string | number)[] };
type ValueRules = Omit<OptionRules, "name" | "title" | "description" | `defaults${string}`>;
