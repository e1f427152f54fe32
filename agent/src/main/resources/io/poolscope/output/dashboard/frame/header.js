// The bar at the top: whose figures these are, how fresh, and the way to the other pages.

import { here } from "../links.js";
import { reload, state, update } from "../state.js";
import { button } from "../ui/controls.js";
import { h } from "../ui/dom.js";
import { elapsed } from "../ui/format.js";
import { freshness } from "./freshness.js";

/** @type {(overview: Overview | undefined, holdsSelection: boolean) => Described} */
export function header(overview, holdsSelection) {
  const agent = overview?.agent;
  return h(
    "header",
    h(
      "a.brand",
      { href: "#/", "aria-label": "Poolscope" },
      h(
        "svg",
        { viewBox: "0 0 24 24", "aria-hidden": "true" },
        h("circle", { cx: 12, cy: 12, r: 10 }),
        h("path", { d: "M8 15v-3m4 3V8m4 7v-5" }),
      ),
      h("span.optional", "Poolscope"),
    ),
    agent && h("span.app", { title: agent.app }, agent.app),
    navigation(overview),
    agent?.observedMillis != null &&
      h(
        "span.faint.about",
        `pid ${agent.pid} · Java ${agent.java} · observed for ${elapsed(agent.observedMillis)}`,
      ),
    freshness(overview, holdsSelection),
    overview &&
      !overview.saved &&
      (state.paused
        ? button("Resume", () => reload(), { key: "pause", class: "primary" })
        : button("Pause", () => update({ paused: true }), { key: "pause" })),
    themeButton(),
  );
}

/** @param {Overview} [overview] */
function navigation(overview) {
  /** @type {(href: string, label: string) => Described} */
  const link = (href, label) => h("a", { href, "aria-current": here() === href && "page" }, label);
  return h(
    "nav",
    link("#/", "Overview"),
    !overview?.dumps && link("#/timeline", "Timeline"),
    link("#/jvm", "Flame graph"),
  );
}

function themeButton() {
  const theme = state.theme === "dark" ? "light" : "dark";
  return button(
    h(
      "svg",
      { viewBox: "0 0 16 16", "aria-hidden": "true" },
      h("circle", { cx: 8, cy: 8, r: 6 }),
      h("path", { d: "M8 2a6 6 0 010 12z" }),
    ),
    () => update({ theme }),
    { key: "theme", class: "theme", "aria-label": `Switch to the ${theme} theme` },
  );
}
