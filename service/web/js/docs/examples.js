// Makes the spec's examples work unchanged, from what earlier replies gave. Nothing is stored.

export const INSTRUCTIONS = `
**The examples work as they are, in order.** If the server has an API key, give it under
“Authorize” first. Their game, invite code and ticket stand for the last that you made on this page,
and their move for a legal one. Ada's tokens are sent where an API key won't do. The command above
each reply shows what was really sent.

A rematch, a review and a record need a finished game, so come back to those after “Abort a game”.
To delete a game or erase a player, you must type the id.
`;

const GAME = "0ak3vq7mzx2b5nw4hj6tdcyf";
const INVITE = "0AK3VQ7MZX2B";
const TICKET = "0a41c7e2b95d08f36a7c1e5d90b3f8a2647cd1e0";
const MOVE = JSON.stringify({ type: "ask", rank: "7", target: 1 });

const FOR_A_SEAT = new RegExp(`/${GAME}/(moves|hint|review|rematch)\\b`);
const FOR_A_PLAYER = /\/v1\/me\b/;
const TOKEN = /^Bearer cl[pt]_/;

/** @type {Map<string, string>} By the example that each takes the place of. */
const real = new Map();
/** @type {{seat?: string, player?: string}} */
const tokens = {};

/** @typedef {{url: string, headers: Record<string, string>, body?: string}} Outgoing */

/** @param {Outgoing} request */
export async function makeReal(request) {
  const { url, headers } = request;
  const token = FOR_A_SEAT.test(url) ? tokens.seat : FOR_A_PLAYER.test(url) && tokens.player;
  if (token && !TOKEN.test(headers.Authorization ?? "")) headers.Authorization = `Bearer ${token}`;
  for (const [example, value] of real) request.url = request.url.replace(example, value);
  request.body &&= request.body.replace(INVITE, real.get(INVITE) ?? INVITE);
  if (token && request.body?.replace(/\s/g, "") === MOVE) {
    request.body = await aLegalMove(request) ?? request.body;
  }
  return request;
}

/** @param {{url: string, ok: boolean, obj?: any}} reply */
export function learnFrom(reply) {
  const { url, ok, obj: body } = reply;
  if (!ok) return reply;
  if (body?.seat_tokens) {
    real.set(GAME, body.id).set(INVITE, body.invite_code ?? INVITE);
    tokens.seat = body.seat_tokens.find(Boolean);
  } else if (url.endsWith(`/${real.get(GAME)}/invite`)) {
    real.set(INVITE, body.invite_code);
  } else if (url.endsWith("/v1/matchmaking")) {
    real.set(TICKET, body.ticket_id);
  } else if (url.endsWith("/v1/player-tokens")) {
    tokens.player = body.token;
  }
  return reply;
}

/** Undefined off turn, when the server's refusal says why. @param {Outgoing} request */
async function aLegalMove({ url, headers: { Authorization } }) {
  const reply = await fetch(url.replace(/\/moves.*/, ""), { headers: { Authorization } });
  const move = reply.ok ? (await reply.json()).legal_moves[0] : undefined;
  return move && JSON.stringify(move, null, 2);
}
