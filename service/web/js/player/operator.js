// For the holder of an API key: anyone's games, with their statistics and luck.

import { asOperator, forgetApiKey, isCredential } from "../api/credentials.js";
import { Pages } from "../api/pages.js";
import { revisit } from "../page/address.js";
import { h, patch } from "../page/dom.js";
import { button, field, form, select, submit, topBar } from "../page/widgets.js";
import { namesIn } from "../page/words.js";
import { replayOpener } from "../replay/opener.js";
import { Figures } from "./figures.js";
import { gameRow } from "./game-row.js";
import { Panel } from "./panel.js";

const PAGE = 20;
const LONGEST_ID = 128;
/** @type {[Record<string, string>, string][]} */
const FILTERS = [
  [{}, "All games"],
  [{ status: "finished" }, "Finished"],
  [{ status: "playing" }, "In play"],
  [{ status: "waiting" }, "Waiting for players"],
];

/**
 * @param {HTMLElement} root
 * @param {string | undefined} playerId With none, it lists everyone's games.
 * @param {AbortSignal} signal
 */
export async function showOperator(root, playerId, signal) {
  const how = { token: await asOperator(signal), signal };
  const figures = playerId === undefined ? undefined : new Figures(playerId, how);
  figures?.load();
  document.title = "Operator · cardledger";
  patch(root,
    topBar("Operator", how.token && button("Forget the key", () => {
      forgetApiKey();
      location.hash = "#/";
    })),
    h("main", { class: "desk operator felt" },
      h("div", { class: "column" }, finder(playerId), gamesOf(playerId, how)),
      h("div", { class: "column" }, figures?.elements)));
}

/** @param {string | undefined} playerId */
function finder(playerId) {
  const input = h("input", { value: playerId, spellcheck: "false", autocapitalize: "off" });
  const find = () => {
    if ([...input.value].length > LONGEST_ID) {
      throw new Error(`A player's id has at most ${LONGEST_ID} characters.`);
    }
    // A player's id goes into the address.
    if (isCredential(input.value)) throw new Error("That is a token or key. Give the player's id.");
    if (input.value === (playerId ?? "")) revisit();
    else location.hash = addressFor(input.value);
  };
  return h("section", { class: "paper stack panel" },
    h("h2", {}, "Find a player"),
    form(find, field("Player's id", input, "Exactly as your backend gives it. Blank for everyone."),
      submit("Find")),
    replayOpener());
}

/** @param {string | undefined} playerId @param {Caller} how */
function gamesOf(playerId, how) {
  const panel = new Panel(playerId === undefined ? "Everyone's games" : "This player's games",
    field("Show", select(FILTERS, FILTERS[0][0], show)));

  /** @param {Record<string, string>} filter */
  function show(filter) {
    const query = { ...filter, ...(playerId !== undefined && { player_id: playerId }) };
    panel.show();
    panel.loadPages(new Pages("games", query, how), PAGE, (games) => (games.length
      ? h("ul", { class: "game-rows" }, games.map(row))
      : h("p", { class: "quiet" }, "No games were found.")));
  }

  show({});
  return panel.element;
}

/** @param {GameSummary} game */
function row(game) {
  const names = namesIn(game);
  const players = game.seats.map(({ player_id: id }, seat) => id && h("small", {},
    `${names[seat]}: `, h("a", { href: addressFor(id) }, h("bdi", {}, id))));
  const details = [players, h("small", {}, "Game ", h("code", {}, game.id))];
  return gameRow(game, { details });
}

/** @param {string} playerId */
function addressFor(playerId) {
  return `#/operator/${encodeURIComponent(playerId)}`;
}
