// The controls that move through a replay.

import { h } from "../page/dom.js";

/**
 * @param {number} last The last entry's seq.
 * @param {() => void} moved
 */
export function transport(last, moved) {
  const slider = h("input", { type: "range", min: 1, max: last, "aria-label": "Entry" });
  const toggle = h("button", { class: "button primary" }, "Play");
  const controls = {
    playing: false,
    get seq() {
      return slider.valueAsNumber;
    },
    /** The slider keeps it within the game. @param {number} seq */
    goTo(seq, keepPlaying = false) {
      slider.valueAsNumber = seq;
      controls.playing = keepPlaying && seq < last;
      toggle.textContent = controls.playing ? "Pause" : "Play";
      moved();
    },
  };
  slider.oninput = () => controls.goTo(controls.seq);
  toggle.onclick = () => controls.goTo(controls.seq < last ? controls.seq : 1, !controls.playing);

  /** @param {string} label @param {string} sign @param {() => number} target */
  const step = (label, sign, target) => h("button", {
    class: "button step",
    "aria-label": label,
    title: label,
    onclick: () => controls.goTo(target()),
  }, sign);
  const buttons = [
    step("First entry", "«", () => 1),
    step("Previous entry", "‹", () => controls.seq - 1),
    toggle,
    step("Next entry", "›", () => controls.seq + 1),
    step("Last entry", "»", () => last),
  ];
  return Object.assign(controls, { slider, buttons });
}
