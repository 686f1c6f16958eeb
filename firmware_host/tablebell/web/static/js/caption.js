// The view in words: its title and detail, what Yes and No would do, and the rest for a screen reader.

import { byId, setText } from "./dom.js";

export function showCaption(state) {
  const { view } = state;
  setText(byId("title"), view.title);
  setText(byId("detail"), [view.warning && `⚠ ${view.warning}`, view.detail].filter(Boolean).join(" · "));
  setText(byId("narration"), narrate(state));
  label(byId("no"), "No", view.no);
  label(byId("yes"), "Yes", view.yes);
}

function label(button, name, does) {
  setText(button.querySelector(".does"), does ?? name);
  button.setAttribute("aria-label", does ? `${name}: ${does}` : name);
  button.setAttribute("aria-disabled", !does);
}

/** What the eye takes from the tray. */
function narrate({ view, names }) {
  if (view.menu) return view.menu.items[view.menu.chosen];
  const fact = {
    lobby: () => "joined",
    play: ({ place }) => place.card && names[place.card],
    result: ({ place }) => `scores ${place.score}`,
  }[view.scene];
  const seats = fact ? view.seats.filter((seat) => seat.playing && fact(seat)) : [];
  return seats.map((seat) => `Seat ${seat.number} ${fact(seat)}.`).join(" ");
}
