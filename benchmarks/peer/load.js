// The load generator: tables play whole random games, one move at a time.
// Usage: node load.js socket|http|boardgame|bare URL GAME TABLES SECONDS. Prints its figures as JSON.
import { Connection } from "./http.js";

const [side, url, game, tables, seconds] = process.argv.slice(2);
// The first moments go to compiling this program, and are not counted.
const WARM_UP_MS = 1500;
const startAt = performance.now() + WARM_UP_MS;
const stopAt = startAt + seconds * 1000;
const latencies = [];
const openings = [];

function count(sentAt, arrivedAt, times = latencies) {
  if (arrivedAt >= startAt && arrivedAt < stopAt) times.push(arrivedAt - sentAt);
}

function fail(error) {
  console.error(error);
  process.exit(1);
}

/** A move counts once it is acknowledged and both seats have been pushed its result. */
async function playGame(openTable, client) {
  const views = [null, null];
  let onPush = () => {};
  const onView = (seat, view) => {
    views[seat] = { ...view, at: performance.now() };
    onPush();
  };
  const pushedPast = (version) =>
    new Promise((resolve) => {
      onPush = () => views.every((view) => view?.version > version) && resolve();
      onPush();
    });

  const begunAt = performance.now();
  const table = await openTable({ url, client, game }, onView, fail);
  await pushedPast(-1);
  count(begunAt, performance.now(), openings);
  while (views[0].turn !== null && performance.now() < stopAt) {
    const { turn, version } = views[0];
    const { moves } = views[turn];
    const move = moves[Math.floor(Math.random() * moves.length)];
    const sentAt = performance.now();
    await Promise.all([table.play(turn, move, version), pushedPast(version)]);
    count(sentAt, views[views[0].turn ?? turn].at);
  }
  table.close();
}

async function postOnly(client) {
  const sentAt = performance.now();
  await client.post("/", { type: "draw" });
  count(sentAt, performance.now());
}

const { openTable } = side === "bare" ? {} : await import(`./${side}-table.js`);
setTimeout(() => fail("A table got stuck."), seconds * 1000 + 30_000).unref();

await Promise.all(
  Array.from({ length: Number(tables) }, async () => {
    const client = new Connection(url, fail);
    while (performance.now() < stopAt) {
      await (openTable ? playGame(openTable, client) : postOnly(client));
    }
    client.close();
  }),
);

const percentile = (times, share) => times.sort((a, b) => a - b)[Math.floor(times.length * share)];
console.log(
  JSON.stringify({
    moves: latencies.length,
    rate: latencies.length / seconds,
    median_ms: percentile(latencies, 0.5),
    p99_ms: percentile(latencies, 0.99),
    opening_ms: percentile(openings, 0.5),
  }),
);
