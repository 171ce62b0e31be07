// The peer: boardgame.io with its default, in-memory store.
import boardgame from "boardgame.io/dist/cjs/server.js";
import { GoFish } from "./go-fish.js";

const server = boardgame.Server({ games: [GoFish], origins: [] });
// `run` has no setting for the address, and would listen on every interface.
const listen = server.app.listen.bind(server.app);
server.app.listen = (port, ready) => listen(port, "127.0.0.1", ready);
const { appServer } = await server.run(0);
// Between games a table's lobby connection is idle, and Node would close it after 5 seconds.
appServer.keepAliveTimeout = 75_000;
console.log(`serving at http://127.0.0.1:${appServer.address().port}`);
