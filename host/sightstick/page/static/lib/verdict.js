import { h } from "./dom.js";
import { icon } from "./icons.js";
import { onGround, onTable, VERDICTS } from "./words.js";

/** A line's verdict, from the program or from the stick. */
export function verdictCard({ verdict, blocker, doubt, range_mm }, facts, showRange = true) {
  const cause = doubt || (blocker && `${verdict === "blocked" ? "by" : "near"} ${blocker}`);
  return h(
    "div.verdict",
    { class: verdict, role: "status" },
    icon(verdict),
    h(
      "div",
      h("strong", VERDICTS[verdict]),
      cause && h("span.cause", cause),
      showRange && h("span.range", `${onTable(range_mm, facts)} · ${onGround(range_mm, facts)}`),
    ),
  );
}
