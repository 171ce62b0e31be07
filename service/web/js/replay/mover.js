// Keeping the player whom a replay speaks of in view.

/** It scrolls the felt, and never the page. @param {Element} felt @param {number | null} seat */
export function revealMover(felt, seat) {
  const plate = felt.querySelector(`.nameplate[data-seat="${seat}"]`);
  const place = plate?.closest(".place");
  if (!plate || !place) return;
  place.classList.add("mover");
  // Their whole place if it fits, and in any case their own name and cards.
  for (const part of [place, plate.closest(".player") ?? plate, plate]) {
    for (const frame of [place.closest(".rivals"), felt]) if (frame) bringInto(frame, part);
  }
}

/** @param {Element} frame @param {Element} part */
function bringInto(frame, part) {
  const [outer, inner] = [frame.getBoundingClientRect(), part.getBoundingClientRect()];
  const [left, top] = [outer.left + frame.clientLeft, outer.top + frame.clientTop];
  frame.scrollBy({
    left: overhang(inner.left - left, inner.right - left - frame.clientWidth),
    top: overhang(inner.top - top, inner.bottom - top - frame.clientHeight),
    behavior: "instant",
  });
}

/**
 * The least shift that shows both edges, or else the first.
 * @param {number} start
 * @param {number} end
 */
function overhang(start, end) {
  const margin = 12;
  return Math.min(start - margin, Math.max(end + margin, 0));
}
