// The view in words: its title and detail, what Yes and No would do, and the rest for a screen reader.

import { artOf } from "./boards/index.js";
import { byId, setText } from "./dom.js";
import { isKeyed } from "./keypad.js";

export function showCaption(state) {
  const { view } = state;
  setText(byId("title"), view.title);
  setText(byId("detail"), view.detail);
  setText(byId("prompt"), view.prompt);
  setText(byId("warning"), view.warning && `⚠ ${view.warning}`);
  setText(byId("narration"), narrate(state));
  label(byId("no"), "No", view.no);
  label(byId("yes"), "Yes", view.yes);
  byId("no").setAttribute("aria-keyshortcuts", isKeyed(view) ? "Backspace Escape" : "N Escape");
}

function label(button, name, does) {
  setText(button.querySelector(".does"), does ?? name);
  button.setAttribute("aria-label", does ? `${name}: ${does}` : name);
  button.setAttribute("aria-disabled", !does);
}

/** What the eye takes from the tray. */
function narrate({ view, names }) {
  if (view.menu) return view.menu.items[view.menu.chosen];
  if (view.answer) return view.answer.choices[view.answer.chosen] ?? view.answer.chain.join(" ");
  if (artOf(view)) return view.scene === "show" ? "" : artOf(view).describe(view.board);
  const fact = {
    lobby: () => "joined",
    play: ({ place }) => place.card && names[place.card],
    result: ({ place }) => `scores ${place.score}`,
  }[view.scene];
  const seats = fact ? view.seats.filter((seat) => seat.playing && fact(seat)) : [];
  return seats.map((seat) => `Seat ${seat.number} ${fact(seat)}.`).join(" ");
}
