// English.

const LIST = new Intl.ListFormat("en-GB");
const RIGHT_TO_LEFT = /[\u0590-\u08ff\u200f\u202a-\u202e\u2066-\u2069\ufb1d-\ufefc]/;

/** @param {string[]} items */
export function listed(items) {
  return LIST.format(items);
}

/** @param {number} count @param {string} noun */
export function counted(count, noun) {
  return `${count} ${noun}${count === 1 ? "" : "s"}`;
}

/** `hand_size` becomes "Hand size". @param {string | number} name */
export function spelled(name) {
  const words = String(name).replaceAll("_", " ");
  return words.charAt(0).toUpperCase() + words.slice(1).toLowerCase();
}

/** @param {number} points */
export function figure(points) {
  return (points || 0).toLocaleString("en").replace("-", "−");
}

/** A name for each seat, and no two alike. @param {View} view */
export function namesIn(view) {
  const given = view.seats.map((seat, number) => seat.name ?? `Player ${number + 1}`);
  return given.map((name, number) => {
    // Isolated, or a right-to-left name would reorder the sentence around it.
    const safe = RIGHT_TO_LEFT.test(name) ? `\u2068${name}\u2069` : name;
    return given.indexOf(name) === given.lastIndexOf(name) ? safe : `${safe} ${number + 1}`;
  });
}

/** @param {number[]} seats @param {string[]} names */
export function sideName(seats, names) {
  return listed(seats.map((seat) => names[seat]));
}
