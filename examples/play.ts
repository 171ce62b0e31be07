// Play a whole game against a bot, through types generated from openapi.yaml.

import { randomInt, randomUUID } from "node:crypto";
import createClient from "openapi-fetch";
import type { components, paths } from "./api.js";

type Schemas = components["schemas"];
type GameEvent = Schemas["Event"];

const SERVER = process.env.SERVER ?? "http://127.0.0.1:8000";
const WAIT_SECONDS = 25;

function clientWith(credential: string | null | undefined) {
  const headers = credential ? { Authorization: `Bearer ${credential}` } : {};
  return createClient<paths>({ baseUrl: SERVER, headers });
}

function accepted<T>({ data, error }: { data?: T; error?: Schemas["Problem"] }): T {
  if (data === undefined) throw new Error(`${error?.code}: ${error?.detail}`);
  return data;
}

function is<T extends string>(event: GameEvent, type: T): event is Extract<GameEvent, { type: T }> {
  return event.type === type;
}

// Later versions add types, so an event that matches nothing here is no error.
function tell(event: GameEvent) {
  if (is(event, "asked")) {
    console.log(`Seat ${event.seat} asks for ${event.rank}.`);
  } else if (is(event, "book_laid") || is(event, "book_completed")) {
    console.log(`Seat ${event.seat} has a book of ${event.rank}.`);
  } else if (is(event, "discarded")) {
    console.log(`Seat ${event.seat} discards ${event.card}.`);
  } else if (is(event, "game_finished")) {
    console.log(`The game is over (${event.reason}). Scores: [${event.scores.join(", ")}]`);
  }
}

function newGame(name: string | undefined): Schemas["NewGame"] {
  const seats: Schemas["NewSeat"][] = [{ kind: "human", name: "Ada" }, { kind: "bot" }];
  if (name === "go_fish") return { game: name, seats };
  if (name === "hand_and_foot") return { game: name, seats, options: { minimums: [50] } };
  throw new Error("Usage: play.js go_fish|hand_and_foot");
}

const operator = clientWith(process.env.API_KEY);
const game = accepted(await operator.POST("/v1/games", { body: newGame(process.argv[2]) }));
const seat = clientWith(game.seat_tokens[0]);
const path = { id: game.id };
console.log(`Game ${game.id}`);

for (let seen = 0; ; ) {
  const query = { after: seen, wait: WAIT_SECONDS };
  const page = accepted(await seat.GET("/v1/games/{id}/events", { params: { path, query } }));
  for (const entry of page.entries) {
    entry.events.forEach(tell);
    seen = entry.seq;
  }
  if (page.more) continue;
  if (page.view.status === "finished") break;
  const moves = page.view.legal_moves.filter((move) => move.type !== "undo");
  if (moves.length > 0) {
    const params = { path, header: { "Idempotency-Key": randomUUID() } };
    const body = moves[randomInt(moves.length)];
    accepted(await seat.POST("/v1/games/{id}/moves", { params, body }));
  }
}
