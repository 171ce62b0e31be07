// The table: the felt, the player's dock below it, and the log beside them.

import { addressOf } from "../api/tickets.js";
import { calledOff, WaitingRoom } from "../lobby/waiting-room.js";
import { classes, h, patch } from "../page/dom.js";
import { keepingFocus, listenForKeys } from "../page/keyboard.js";
import { tagged } from "../page/name-tag.js";
import { button, topBar } from "../page/widgets.js";
import { namesIn } from "../page/words.js";
import { reviewAddress } from "../replay/address.js";
import { clock } from "./clock.js";
import { showMenu, showSheets } from "./menu.js";
import { resultSheet } from "./result.js";
import { feltOf, fit, revealTurn } from "./seats.js";
import { Sitting } from "./sitting.js";
import { isBeingFinished } from "./timeouts.js";

/** @typedef {Partial<ReturnType<Controls["draw"]>> & {title: string}} Parts */

const CLOCK_TICK_MS = 500;

/** @param {HTMLElement} root @param {Admission} admission @param {AbortSignal} signal */
export function showTable(root, admission, signal) {
  const sitting = new Sitting(admission, redraw, signal);
  const { look, log } = sitting;
  const room = new WaitingRoom(sitting, signal);
  const felt = feltOf();
  const dock = h("div", { class: "dock" });
  const play = h("main", { class: `play ${admission.view.game}`, tabindex: -1 }, felt, dock);
  const layout = h("div", { class: "layout" }, play, log.element);
  const tools = h("div", { class: "tools" });
  let revealed = "";

  function redraw() {
    const { scene } = sitting;
    if (!scene || signal.aborted) return;
    const { view } = scene;
    const parts = partsOf(sitting, room, scene);
    keepingFocus(play, () => {
      patch(felt, parts.board);
      patch(dock, dockOf(sitting, view, parts));
    });
    const sheets = view.table ? look.sheets(scene) : [];
    patch(tools,
      sheets.length > 0 && button("Scores", () => showSheets(sheets)),
      h("button", {
        class: "button log-toggle",
        "aria-expanded": layout.classList.contains("reading"),
        onclick: toggleLog,
      }, "Log"),
      button("Menu", () => showMenu(view, sitting)));
    play.setAttribute("aria-busy", String(sitting.isBusy));
    play.dataset.version = String(view.version);
    fit(felt);
    // Only when the felt has changed, so that a player who scrolls it is left alone.
    const drawn = `${view.version} ${felt.scrollHeight}`;
    if (drawn !== revealed) revealTurn(felt);
    revealed = drawn;
    const missed = sitting.timeouts.unseen.length ? "Timed out · " : "";
    document.title = `${missed}${parts.title} · ${look.title}`;
  }

  function toggleLog() {
    layout.classList.toggle("reading");
    redraw();
  }

  const ticking = setInterval(() => {
    const deadline = sitting.scene?.view.deadline;
    const place = dock.querySelector(".time");
    if (deadline && place) patch(place, clock(deadline));
  }, CLOCK_TICK_MS);
  signal.addEventListener("abort", () => clearInterval(ticking));
  listenForKeys(play, signal);
  patch(root, topBar(look.title, tools), layout);
  play.focus();
  return sitting.follower.run();
}

/** @param {Sitting} sitting @param {WaitingRoom} room @param {Scene} scene @returns {Parts} */
function partsOf(sitting, room, scene) {
  const { view } = scene;
  const { look, admission: { ticket } } = sitting;
  if (view.result && !view.table) return calledOff(view);
  if (view.result) {
    const replay = addressOf("replay", ticket ?? view);
    const rematch = sitting.rematchWatch.draw(view.you, () => sitting.rematch());
    return {
      board: resultSheet(scene, view.result, look),
      title: "Game over",
      prompt: rematch.prompt,
      actions: [
        rematch.action,
        h("a", { class: "button", href: replay }, "Watch the replay"),
        h("a", { class: "button", href: reviewAddress(sitting.admission) }, "Review"),
        h("a", { class: "button", href: "#/" }, "New game"),
      ],
    };
  }
  if (view.turn === null) return room.draw(view);
  const title = headingOf(scene, view.turn, look);
  if (view.you === null) {
    return { board: look.board(scene), title, prompt: sitting.timeouts.watching(view) };
  }
  const { board, prompt, actions, hand } = sitting.controls.draw(scene);
  const off = !view.legal_moves.length;
  const hint = view.hints && button("Hint", () => sitting.hint(), { off, shortcut: "H" });
  return { board, title, prompt: off ? "" : prompt, actions: [actions, hint], hand };
}

/** @param {Scene} scene @param {number} turn @param {GameLook} look */
function headingOf(scene, turn, look) {
  const isYours = turn === scene.view.you;
  if (isBeingFinished(scene)) return `A bot plays for ${isYours ? "you" : scene.names[turn]}`;
  return look.heading?.(scene) ?? (isYours ? "Your turn" : `${scene.names[turn]}'s turn`);
}

/** @param {Sitting} sitting @param {View} view @param {Parts} parts */
function dockOf(sitting, view, { title, prompt, actions, hand }) {
  const { notice, news, follower } = sitting;
  const hinted = notice?.move;
  const [names, turn] = [namesIn(view), view.turn ?? 0];
  const heading = title.startsWith(names[turn]) ? tagged(title, names, turn) : title;
  return [
    h("p", { class: "news", role: "status" },
      h("span", { class: "unseen" }, news.slice(0, -1).join(" ")), news.at(-1)),
    sitting.timeouts.draw(view, sitting.redraw),
    h("div", { class: classes("status", view.legal_moves.length > 0 && "yours") },
      h("p", { role: "status" }, h("strong", {}, heading), " ", prompt),
      view.deadline && h("span", { class: "time" }, clock(view.deadline)),
      follower.isBehind && button("Skip ahead", () => follower.skip())),
    h("div", { class: "notice", role: "alert" }, notice && [
      h("span", {}, notice.text),
      hinted && button("Play it", () => sitting.play(hinted), { primary: true, shortcut: "P" }),
    ]),
    hand,
    h("div", { class: "actions" }, actions),
  ];
}
