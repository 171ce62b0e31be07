// One game on cardledger: created over HTTP, and played on a socket for each seat.
import { randomUUID } from "node:crypto";
import WebSocket from "ws";

export async function openTable({ url, client, game }, onView, onError) {
  const seats = ["Ada", "Grace"].map((name) => ({ kind: "human", name }));
  const created = JSON.parse(await client.post("/v1/games", { game, seats }));
  const { id: game_id, seat_tokens: tokens } = created;
  let awaited = null;

  const sockets = tokens.map((token, seat) => {
    const socket = new WebSocket(`${url.replace("http", "ws")}/v1/socket`, {
      perMessageDeflate: false,
    });
    socket.on("error", onError);
    socket.on("open", () => {
      socket.send(JSON.stringify({ type: "hello", token }));
      socket.send(JSON.stringify({ type: "follow", game_id }));
    });
    socket.on("message", (data) => {
      const message = JSON.parse(data);
      if (message.type === "refused") onError(new Error(`A socket gave ${data}`));
      if (message.type !== "update") return;
      const { version, turn, legal_moves: moves } = message.view;
      onView(seat, { version, turn, moves });
      if (awaited && message.key === awaited.key) awaited.resolve();
    });
    return socket;
  });

  return {
    play: (seat, listed, version) =>
      new Promise((resolve) => {
        const key = randomUUID();
        const move = { ...listed, expected_version: version };
        awaited = { key, resolve };
        sockets[seat].send(JSON.stringify({ type: "move", game_id, key, move }));
      }),
    close: () => sockets.forEach((socket) => socket.close()),
  };
}
