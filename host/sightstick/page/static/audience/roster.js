import { h } from "../lib/dom.js";

const MOST_WITH_DETAILS = 6;

/** A list of units. A long one is only their names, so that it still fits a screen. */
export function roster(title, entries, empty = "None.") {
  const brief = entries.length > MOST_WITH_DETAILS;
  const item = ({ name, tone, text, fresh }) =>
    h(
      "li",
      h("i.dot", { class: tone }),
      h("span", h("strong", name, fresh && h("b.fresh", "New")), !brief && text && h("small", text)),
    );
  return h(
    "section",
    h("h3", title),
    entries.length ? h("ul.roster", { class: brief && "brief" }, entries.map(item)) : h("p.aside", empty),
  );
}
