// A titled sheet of paper, filled from the server.

import { h, patch } from "../page/dom.js";
import { keepingFocus } from "../page/keyboard.js";
import { button, reasonFor } from "../page/widgets.js";

export class Panel {
  #body = h("div", { class: "stack", tabindex: -1 },
    h("p", { class: "loading quiet" }, "Loading…"));
  #complaint = h("div", { class: "stack", role: "alert" });
  #loads = 0;

  /** @param {string} title @param {Child[]} controls They stay as they are. */
  constructor(title, ...controls) {
    this.element = h("section", { class: "paper stack panel", "aria-label": title },
      h("h2", {}, title), controls, this.#body, this.#complaint);
  }

  /** @param {Child[]} content */
  show(...content) {
    keepingFocus(this.#body, () => patch(this.#body, content));
  }

  /** Shows what the latest call comes to, or why it failed. @param {() => Promise<Child>} work */
  async load(work) {
    const turn = ++this.#loads;
    patch(this.#complaint);
    try {
      const content = await work();
      if (turn === this.#loads) this.show(content);
    } catch (error) {
      if (turn !== this.#loads) return;
      this.#body.querySelector(".loading")?.remove();
      patch(this.#complaint,
        h("p", { class: "complaint" }, reasonFor(error)),
        h("div", { class: "buttons" }, button("Try again", () => this.load(work))));
    }
  }

  /**
   * @template Item
   * @param {import("../api/pages.js").Pages<Item>} pages
   * @param {number} size How many more to show each time.
   * @param {(items: Item[]) => Child} draw
   */
  loadPages(pages, size, draw) {
    const count = pages.items.length + size;
    this.load(async () => [
      draw(await pages.readTo(count)),
      pages.hasMore && button("Show more", () => this.loadPages(pages, size, draw)),
    ]);
  }
}

/**
 * Each row's first cell names it.
 * @param {string} caption
 * @param {string[]} columns
 * @param {Child[][]} rows
 */
export function figuresTable(caption, columns, rows) {
  return h("table", { class: "figures", key: caption },
    h("caption", {}, caption),
    h("thead", {}, h("tr", {}, columns.map((title) => h("th", { scope: "col" }, title)))),
    h("tbody", {}, rows.map(([title, ...cells]) =>
      h("tr", {}, h("th", { scope: "row" }, title), cells.map((cell) => h("td", {}, cell))))));
}
