// One seat's arcade button, with its lamp, its keys, and a bubble that says how its last press went.
// Badges on it say that a bot plays here and, while a board fills the tray, how the seat stands.

import { element, fromTemplate, setText } from "./dom.js";
import { capsOf } from "./keys.js";

export function makeBell(number) {
  const node = fromTemplate("bell-template");
  const bell = node.querySelector(".bell");
  node.dataset.seat = bell.dataset.seat = number;
  node.querySelector(".call").id = `call-${number}`;
  node.querySelector(".bot span").id = `bot-${number}`;
  node.querySelector(".dome").textContent = number;
  node.querySelector(".keys").append(...capsOf(number).map((cap) => element("kbd", cap)));
  bell.setAttribute("aria-label", `Seat ${number}'s bell`);
  bell.setAttribute("aria-keyshortcuts", number);
  bell.setAttribute("aria-describedby", `call-${number} bot-${number} place-${number}`);
  return node;
}

export function showBell(node, seat, view) {
  const { kind = "", words, aside } = callOf(seat.number, view);
  node.querySelector(".bell").dataset.lamp = seat.lamp;
  node.toggleAttribute("data-idle", !seat.playing && view.scene !== "lobby");
  node.querySelector(".call").dataset.kind = kind;
  setText(node.querySelector(".call b"), words);
  setText(node.querySelector(".call small"), aside);
  node.toggleAttribute("data-bot", Boolean(seat.bot));
  setText(node.querySelector(".bot span"), seat.bot && `${seat.bot} bot`);
  setText(node.querySelector(".score"), view.board && seat.place?.score);
  setText(node.querySelector(".waits"), view.board && seat.place?.silenced ? "Waits" : "");
}

function callOf(number, { ring, winners }) {
  if (winners.includes(number)) return { kind: "first", words: "Wins!" };
  if (!ring) return {};
  const tied = ring.tied.includes(number);
  if (ring.seat === number) return { ...verdictOf(ring), aside: tied ? "dead heat" : "" };
  if (tied) return { kind: "beaten", words: "Tied", aside: "dead heat" };
  const margin = ring.behind.find(({ seat }) => seat === number);
  return margin ? { kind: "beaten", words: duration(margin.ms), aside: "behind" } : {};
}

function verdictOf({ right }) {
  if (right === null) return { kind: "first", words: "First!" };
  return right ? { kind: "right", words: "Right!" } : { kind: "wrong", words: "Wrong" };
}

/** As `words.py` spells it: 0.7 ms, 31 ms, 1.2 s. */
function duration(ms) {
  if (ms < 9.95) return `${ms.toFixed(1)} ms`;
  return ms < 999.5 ? `${ms.toFixed(0)} ms` : `${(ms / 1000).toFixed(1)} s`;
}
