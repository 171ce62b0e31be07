// One game on boardgame.io: its lobby over HTTP, and a socket for each seat.
// It speaks socket.io's wire format directly, which costs far less than that library's client.
import WebSocket from "ws";

const NAMESPACE = "/go-fish,";
const [OPEN, PING, PONG, CONNECT, EVENT] = ["0", "2", "3", "40", "42"];

function viewOf({ _stateID: version, ctx, G }) {
  const turn = ctx.gameover ? null : Number(ctx.currentPlayer);
  return { version, turn, moves: [...new Set(G.hand.map((card) => card.slice(0, -1)))] };
}

export async function openTable({ url, client }, onView, onError) {
  const { matchID } = JSON.parse(await client.post("/games/go-fish/create", { numPlayers: 2 }));
  const seats = [];
  for (const playerID of ["0", "1"]) {
    const joining = { playerID, playerName: `Player ${playerID}` };
    const joined = await client.post(`/games/go-fish/${matchID}/join`, joining);
    const credentials = JSON.parse(joined).playerCredentials;
    const address = `${url.replace("http", "ws")}/socket.io/?EIO=4&transport=websocket`;
    const socket = new WebSocket(address, { perMessageDeflate: false });
    const emit = (...event) => socket.send(EVENT + NAMESPACE + JSON.stringify(event));
    socket.on("error", onError);
    socket.on("message", (data) => {
      const packet = data.toString();
      if (packet.startsWith(EVENT)) {
        const [name, , payload] = JSON.parse(packet.slice(EVENT.length + NAMESPACE.length));
        if (name === "sync") onView(Number(playerID), viewOf(payload.state));
        if (name === "update") onView(Number(playerID), viewOf(payload));
      } else if (packet.startsWith(CONNECT)) emit("sync", matchID, playerID, credentials, 2);
      else if (packet.startsWith(OPEN)) socket.send(CONNECT + NAMESPACE);
      else if (packet === PING) socket.send(PONG);
    });
    seats.push({ socket, emit, playerID, credentials });
  }

  return {
    // Its only acknowledgement is the push.
    play(seat, rank, version) {
      const { emit, playerID, credentials } = seats[seat];
      const payload = { type: "ask", args: [rank], playerID, credentials };
      emit("update", { type: "MAKE_MOVE", payload }, version, matchID, playerID);
    },
    close: () => seats.forEach(({ socket }) => socket.close()),
  };
}
