// A menu's items, as buttons that can be picked directly.

import { byId, element, redraw } from "./dom.js";

export function showMenu(menu, pick) {
  const list = byId("menu");
  const items = menu?.items ?? [];
  redraw(list, items, () =>
    items.map((label, index) => {
      const button = element("button", label);
      button.addEventListener("click", () => pick(index + 1));
      return button;
    }),
  );
  [...list.children].forEach((button, index) => button.setAttribute("aria-current", index === menu.chosen));
}
