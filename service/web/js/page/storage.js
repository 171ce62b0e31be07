// What the browser remembers. Where storage is blocked or full, it lasts as long as the page.

const PREFIX = "cardledger.";

class Shelf {
  /** @type {Map<string, string>} */
  #unsaved = new Map();
  #open;

  /** @param {() => Storage} open */
  constructor(open) {
    this.#open = open;
  }

  /** @param {string} name @returns {any} Undefined if there is none. */
  get(name) {
    return this.#attempt(() => {
      const text = this.#unsaved.get(name) ?? this.#open().getItem(PREFIX + name);
      return JSON.parse(text ?? "");
    });
  }

  /** @param {string} name @param {unknown} value */
  set(name, value) {
    const text = JSON.stringify(value);
    this.#unsaved.set(name, text);
    this.#attempt(() => {
      this.#open().setItem(PREFIX + name, text);
      this.#unsaved.delete(name);
    });
  }

  /** @param {string} name */
  remove(name) {
    this.#unsaved.delete(name);
    this.#attempt(() => this.#open().removeItem(PREFIX + name));
  }

  names() {
    const saved = (this.#attempt(() => Object.keys(this.#open())) ?? [])
      .filter((name) => name.startsWith(PREFIX))
      .map((name) => name.slice(PREFIX.length));
    return [...new Set([...saved, ...this.#unsaved.keys()])];
  }

  /** @template T @param {() => T} work */
  #attempt(work) {
    try {
      return work();
    } catch {
      return undefined;
    }
  }
}

export const lasting = new Shelf(() => localStorage);
export const thisTab = new Shelf(() => sessionStorage);
