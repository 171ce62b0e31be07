// The score through the game. Lines differ in their dashes as well as their colours.

import { h, patch, svg } from "../page/dom.js";
import { figure, sideName } from "../page/words.js";

const [WIDTH, HEIGHT, LEFT, MARGIN] = [320, 120, 42, 8];

/**
 * @param {string} title
 * @param {ScoreLine[]} lines
 * @param {string[]} names
 * @param {(seq: number) => void} goTo
 */
export function scoreChart(title, lines, names, goTo) {
  const all = lines.flatMap(({ scores }) => scores);
  const least = all.reduce((a, b) => Math.min(a, b), 0);
  const most = all.reduce((a, b) => Math.max(a, b), 1);
  const steps = Math.max((lines[0]?.scores.length ?? 0) - 1, 1);
  const span = WIDTH - LEFT - MARGIN;
  /** @param {number} seq */
  const x = (seq) => LEFT + ((seq - 1) / steps) * span;
  /** @param {number} score */
  const y = (score) => MARGIN + ((most - score) / (most - least)) * (HEIGHT - 2 * MARGIN);
  /** @param {number[]} scores */
  const path = (scores) => scores.map((score, place) =>
    place ? `H${x(place + 1)}V${y(score)}` : `M${LEFT} ${y(score)}`).join("");

  const ticks = [0, ...[least, most].filter((score) => Math.abs(y(score) - y(0)) > 12)];
  const cursor = svg("line", { class: "cursor", y1: 0, y2: HEIGHT });
  const legend = h("ul", { class: "legend" });
  const plot = svg("svg", { viewBox: `0 0 ${WIDTH} ${HEIGHT}`, role: "img", "aria-label": title },
    ticks.map((score) => [
      svg("line", { class: "grid", x1: LEFT, x2: WIDTH - MARGIN, y1: y(score), y2: y(score) }),
      svg("text", { x: LEFT - 6, y: y(score) + 4 }, figure(score)),
    ]),
    lines.map(({ seats, scores }) => svg("path", { "data-seat": seats[0], d: path(scores) })),
    cursor);
  plot.onclick = (event) => {
    const { left, width } = plot.getBoundingClientRect();
    goTo(1 + Math.round(((((event.clientX - left) / width) * WIDTH - LEFT) / span) * steps));
  };

  /** @param {number} seq */
  function mark(seq) {
    for (const end of ["x1", "x2"]) cursor.setAttribute(end, String(x(seq)));
    patch(legend, lines.map(({ seats, scores }) => h("li", {},
      svg("svg", { viewBox: "0 0 24 4", "aria-hidden": true },
        svg("path", { "data-seat": seats[0], d: "M0 2H24" })),
      h("span", {}, sideName(seats, names)),
      h("strong", {}, figure(scores[seq - 1])))));
  }

  const element = h("section", { class: "chart", hidden: !lines.length },
    h("h2", {}, title), plot, legend);
  return { element, mark };
}
