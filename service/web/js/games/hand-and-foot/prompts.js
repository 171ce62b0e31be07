// What the table tells a player of Hand and Foot to do next.

import { plural, rankOf } from "../../cards/names.js";
import { counted, figure, listed, sideName } from "../../page/words.js";
import { placesFor } from "./arranging.js";
import { isWild, pointsOf } from "./melds.js";
import { isListed, mustUndo, ourSide, partnerOf, spreadOf } from "./position.js";

/** @typedef {Scene<HandAndFootTable>} TableScene */

const EITHER = new Intl.ListFormat("en-GB", { type: "disjunction" });

/** @param {TableScene} scene */
export function heading({ view, names }) {
  if (view.table.phase !== "answer" || view.turn === null) return undefined;
  return view.turn === view.you
    ? `${names[partnerOf(view, view.turn, -1)]} asks to go out`
    : `Waiting for ${names[view.turn]}'s answer`;
}

/** @param {TableScene} scene @param {Card[]} selected */
export function promptFor(scene, selected) {
  const { view } = scene;
  if (mustUndo(view)) return whyUndo(scene);
  if (view.table.phase === "answer") return question(scene);
  if (view.table.phase === "draw") return drawing(view);
  const aboutSelection = whereWildsGo(view, selected) ?? specialBook(view, selected);
  if (aboutSelection) return aboutSelection;
  if (!isListed(view, "discard")) return "You can't discard your last card. Meld it, or undo.";
  return aboutGoingOut(scene) ?? (ourSide(view).opened
    ? "Pick cards to meld, then discard one."
    : `Open with ${view.table.minimum} points, or discard.`);
}

/** @param {TableScene["view"]} view */
function drawing(view) {
  if (!isListed(view, "take_train")) return "Draw from the stock.";
  return `Draw, or tap a marked train card to ${ourSide(view).opened ? "" : "open and "}take it.`;
}

/** @param {TableScene} scene */
function question({ view, names }) {
  const { table, options, you, deadline } = view;
  const asker = names[partnerOf(view, you ?? 0, -1)];
  const points = figure(pointsOf(table.hand ?? [], options));
  const foot = table.players[you ?? 0].in_foot;
  return [
    `Yes lets ${asker} end the round in this turn, and no forbids it.`,
    foot ? `Your cards would cost ${points} points.` : "But you must reach your foot first.",
    deadline && "Silence is a yes.",
  ].filter(Boolean).join(" ");
}

/** @param {TableScene["view"]} view @param {Card[]} selected */
function whereWildsGo(view, selected) {
  if (selected.length !== 1 || !isWild(selected[0]) || !ourSide(view).opened) return undefined;
  const ranks = placesFor(selected[0], [], spreadOf(view));
  return ranks.length
    ? `Tap the meld for this wild: your ${EITHER.format(ranks.map(plural))}.`
    : "No meld can take this wild. Pick a pair to go with it, or discard.";
}

/** @param {TableScene["view"]} view @param {Card[]} selected */
function specialBook({ options: { book_bonuses: bonuses = {} } }, selected) {
  const rank = selected.map(rankOf).find((each) => each in bonuses);
  return rank && `A natural book of ${plural(rank)} is worth ${figure(bonuses[rank])} points.`;
}

/** @param {TableScene} scene */
function aboutGoingOut(scene) {
  const { view, names } = scene;
  const { permission, players } = view.table;
  const partner = names[partnerOf(view, view.you ?? 0, 1)];
  if (permission === "refused") return `${partner} said no, so you can't go out in this turn.`;
  const missing = stillNeeded(scene);
  const inFoot = players[view.you ?? 0].in_foot;
  if (missing.length && (inFoot || permission === "given")) {
    return `Meld, then discard. To go out you need ${listed(missing)}.`;
  }
  if (permission === "given") return `${partner} said yes. Go out in this turn, if you like.`;
  if (!inFoot) return undefined;
  if (isListed(view, "ask_to_go_out")) {
    return `To go out, first ask ${partner}. You can't undo past the question.`;
  }
  return view.options.final_discard === "required"
    ? "You may go out, by discarding your last card."
    : "You may go out, by playing all your cards.";
}

/** @param {TableScene} scene */
function whyUndo(scene) {
  const { view, names } = scene;
  const { options, table: { hand, permission } } = view;
  const partner = names[partnerOf(view, view.you ?? 0, 1)];
  const missing = stillNeeded(scene);
  if (options.ask_partner && permission !== "given") {
    missing.push(`a yes from ${partner}${permission === "refused" ? ", who said no" : ""}`);
  }
  if (options.final_discard === "required" && !hand?.length) missing.push("a card to discard");
  const plight = hand?.length ? "You must keep your last card" : "You have no card left to discard";
  return `${plight}, so you must undo. To go out you need ${listed(missing)}.`;
}

/** The books and the partners that going out is waiting for. @param {TableScene} scene */
function stillNeeded({ view, names }) {
  const { melds, seats } = ourSide(view);
  const books = ["natural", "unnatural", "wild"].flatMap((kind) => {
    const made = melds.filter(({ book }) => book === kind).length;
    const short = view.options[`${kind}_books`] - made;
    return short > 0 ? counted(short, `${made ? "more " : ""}${kind} book`) : [];
  });
  const behind = seats.filter((seat) => seat !== view.you && !view.table.players[seat].in_foot);
  return behind.length ? [...books, `${sideName(behind, names)} to reach the foot`] : books;
}
