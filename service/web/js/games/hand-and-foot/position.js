// Questions about a player's view of Hand and Foot.

/** @typedef {View<HandAndFootTable>} TableView */

/** Whether the player is on turn, in this phase. @param {TableView} view @param {string} phase */
export function isPhase(view, phase) {
  return view.legal_moves.length > 0 && view.table.phase === phase;
}

/** @param {TableView} view @param {Move["type"]} kind */
export function isListed(view, kind) {
  return view.legal_moves.some(({ type }) => type === kind);
}

/** @param {TableView} view */
export function mustUndo(view) {
  return view.legal_moves.length === 1 && isListed(view, "undo");
}

/** @param {TableView} view */
export function ourSide({ table: { sides }, you }) {
  return sides[(you ?? 0) % sides.length];
}

/** @param {TableView} view @returns {import("./arranging.js").Spread} */
export function spreadOf(view) {
  return { melds: ourSide(view).melds, options: view.options };
}

/**
 * A question goes to the next partner round the table, so it comes from the one before.
 * @param {TableView} view @param {number} seat @param {1 | -1} way
 */
export function partnerOf({ table: { sides, players } }, seat, way) {
  return (seat + way * sides.length + players.length) % players.length;
}
