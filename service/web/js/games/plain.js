// A game with no drawings of its own: its table field by field, and a button for each legal move.

import { face, fan } from "../cards/faces.js";
import { cardName, isCard } from "../cards/names.js";
import { classes, h } from "../page/dom.js";
import { button } from "../page/widgets.js";
import { spelled } from "../page/words.js";
import { aroundTheTable, nameplate, rivals } from "../table/seats.js";

// The felt and the dock show these already.
const UNTOLD_EVENTS = ["turn_started", "hand_dealt"];
const UNLISTED_FIELDS = ["game", "hand"];

/** @param {string} game @returns {GameLook} */
export function plainLook(game) {
  return {
    title: spelled(game),
    blurb: "",
    emblem: ["AS"],
    jokersPerPack: null,
    board,
    controls,
    advice,
    sentence: () => undefined,
    lastResort,
    sheets: () => [],
    scoreTitle: "Score",
    scoreLines: () => [],
  };
}

/** @param {Dealer} dealer @returns {Controls} */
function controls(dealer) {
  let hinted = { name: "", version: 0 };
  return {
    draw: (scene) => ({
      board: board(scene),
      prompt: "Choose a move.",
      actions: scene.view.legal_moves.map((move) => button(named(move), () => dealer.play(move), {
        primary: hinted.version === scene.view.version && hinted.name === named(move),
      })),
      hand: null,
    }),
    // A reason need not give the whole move, so its button is marked, or else it is named too.
    suggest({ move, reason }, { view }) {
      hinted = { name: named(move), version: view.version };
      if (reason && view.legal_moves.map(named).includes(hinted.name)) return reason;
      return advice({ move, reason });
    },
    clear() {},
  };
}

/** @param {Api<"Hint">} hint */
function advice({ move, reason }) {
  return `${named(move)}. ${reason ?? ""}`.trim();
}

/** @param {Scene} scene */
function board(scene) {
  const places = aroundTheTable(scene.view).map((seat) => place(scene, seat));
  const fields = Object.entries(scene.view.table).filter(([key]) => !UNLISTED_FIELDS.includes(key));
  return [
    rivals(places.slice(0, -1)),
    h("dl", { class: "middle plain" }, fields.map(([name, value]) =>
      h("div", { key: name }, h("dt", {}, spelled(name)), h("dd", {}, drawn(value))))),
    h("div", { class: "nearest wide" }, places.at(-1)),
  ];
}

/** @param {Scene} scene @param {number} seat */
function place(scene, seat) {
  const { view, hands } = scene;
  const hand = hands?.[seat] ?? (seat === view.you ? view.table.hand : null);
  return h("div", { key: seat, class: classes("place", seat === view.turn && "on-turn") },
    nameplate(scene, seat, ""), hand !== null && hand !== undefined && drawn(hand));
}

/** @param {unknown} value */
function drawn(value) {
  if (isCard(value)) return h("span", { role: "img", "aria-label": cardName(value) }, face(value));
  const areCards = Array.isArray(value) && value.length > 0 && value.every(isCard);
  return areCards ? fan(value, "open") : inWords(value);
}

/** @param {unknown} value @returns {string} */
function inWords(value) {
  if (isCard(value)) return cardName(value);
  if (Array.isArray(value)) return value.map(inWords).join(", ") || "none";
  if (value === null || typeof value !== "object") return String(value ?? "none");
  return `(${details(value)})`;
}

/** @param {object} fields */
function details(fields) {
  return Object.entries(fields).map(([name, value]) =>
    (isCard(value) ? cardName(value) : `${spelled(name).toLowerCase()} ${inWords(value)}`))
    .join(", ");
}

/** @param {{type: string}} shape A move or an event. */
function named({ type, ...fields }) {
  return [spelled(type), details(fields)].filter(Boolean).join(": ");
}

/** @param {{type: string, seat?: number}} event @param {Voice} voice */
function lastResort({ seat, ...event }, voice) {
  if (UNTOLD_EVENTS.includes(event.type)) return undefined;
  return `${named(event)}${seat === undefined ? "" : `, by ${voice.object(seat)}`}.`;
}
