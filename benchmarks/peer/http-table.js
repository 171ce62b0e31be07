// One game on cardledger: moves by POST, and a feed for each seat.
import { randomUUID } from "node:crypto";
import { Connection } from "./http.js";

const VIEW = "event: view\ndata: ";

export async function openTable({ url, client, game }, onView, onError) {
  const seats = ["Ada", "Grace"].map((name) => ({ kind: "human", name }));
  const created = JSON.parse(await client.post("/v1/games", { game, seats }));
  const path = `/v1/games/${created.id}`;
  const credentials = created.seat_tokens.map((token) => `Authorization: Bearer ${token}\r\n`);

  const feeds = credentials.map((credential, seat) => {
    const feed = new Connection(url, onError);
    let unread = "";
    feed.stream(`${path}/feed`, credential, (chunk) => {
      const events = (unread + chunk).split("\n\n");
      unread = events.pop();
      for (const event of events) {
        if (!event.startsWith(VIEW)) continue;
        const { version, turn, legal_moves: moves } = JSON.parse(event.slice(VIEW.length));
        onView(seat, { version, turn, moves });
      }
    });
    return feed;
  });

  return {
    play: (seat, move, version) =>
      client.post(
        `${path}/moves`,
        { ...move, expected_version: version },
        `${credentials[seat]}Idempotency-Key: ${randomUUID()}\r\n`,
      ),
    close: () => feeds.forEach((feed) => feed.close()),
  };
}
