// Land units, and the lines between those that see each other.

import { h } from "../lib/dom.js";
import { sideClass } from "../lib/words.js";
import { hit } from "./gestures.js";

export const SIDES = ["Blue", "Red"];

/** `sees` holds pairs of indexes into `units`. */
export function troops(board, units, sees = [], { chosen = -1, hidden = () => false } = {}) {
  const shown = sees.filter((pair) => chosen < 0 || pair.includes(chosen));
  return h(
    "g.troops",
    h("path.contact", { d: shown.map((pair) => board.path(pair.map((n) => units[n].at))).join("") }),
    units.map((unit, n) => {
      const classes = [sideClass(unit.side, SIDES), n === chosen && "chosen", hidden(n) && "unseen"];
      return h(
        "g.counter",
        { class: classes.filter(Boolean).join(" "), transform: board.at(unit.at), ...hit("unit", n) },
        h("circle.reach", { r: 22 }),
        h("rect", { x: -14, y: -9, width: 28, height: 18, rx: 2 }),
        h("path", { d: unit.side === SIDES[0] ? "M-14,-9l28,18m0,-18l-28,18" : "M-14,0L0,-9L14,0L0,9z" }),
        h("text.tag", { y: 24 }, unit.name),
      );
    }),
  );
}
