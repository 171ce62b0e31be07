// The controls that move through a replay's stops, which count from 1.

import { h } from "../page/dom.js";

/** @param {number} last @param {() => void} moved */
export function transport(last, moved) {
  const slider = h("input", { type: "range", min: 1, max: last, "aria-label": "Entry" });
  const toggle = h("button", { class: "button primary" }, "Play");
  const controls = {
    playing: false,
    get step() {
      return slider.valueAsNumber;
    },
    /** The slider keeps it within the game. @param {number} step */
    goTo(step, keepPlaying = false) {
      slider.valueAsNumber = step;
      play(keepPlaying && step < last);
      moved();
    },
    pause: () => play(false),
  };

  /** @param {boolean} playing */
  function play(playing) {
    controls.playing = playing;
    const label = playing ? "Pause" : "Play";
    if (toggle.textContent !== label) toggle.textContent = label;
  }
  slider.oninput = () => controls.goTo(controls.step);
  toggle.onclick = () => controls.goTo(controls.step < last ? controls.step : 1, !controls.playing);

  /** @param {string} label @param {string} sign @param {() => number} target */
  const stepper = (label, sign, target) => h("button", {
    class: "button step",
    "aria-label": label,
    title: label,
    onclick: () => controls.goTo(target()),
  }, sign);
  const buttons = [
    stepper("First entry", "«", () => 1),
    stepper("Previous entry", "‹", () => controls.step - 1),
    toggle,
    stepper("Next entry", "›", () => controls.step + 1),
    stepper("Last entry", "»", () => last),
  ];
  return Object.assign(controls, { slider, buttons });
}
