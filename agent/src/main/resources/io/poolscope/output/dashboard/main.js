// The frame around the two views, and the events that redraw it.

import { changesCard } from "./changes.js";
import { discardUnusedCharts } from "./charts.js";
import { freshness, isStale, staleBanner } from "./connection.js";
import { h, render } from "./dom.js";
import { findingList } from "./findings.js";
import { elapsed } from "./format.js";
import { groupsCard } from "./groups.js";
import { refresh } from "./polling.js";
import { poolPage } from "./pool-page.js";
import { poolsCard } from "./pool-table.js";
import { onUpdate, poolInLocation, state, update } from "./state.js";
import { judge, limitations, verdict } from "./verdict.js";

function overview(data) {
  return [
    verdict(data),
    findingList(data.findings, data.resolvedFindings),
    limitations(),
    poolsCard(data),
    groupsCard(data),
    changesCard(null),
  ];
}

function masthead(agent) {
  const theme = state.theme === "dark" ? "light" : "dark";
  return h(
    "header",
    h(
      "a.brand",
      { href: "#/" },
      h(
        "svg",
        { viewBox: "0 0 24 24", "aria-hidden": "true" },
        h("circle", { cx: 12, cy: 12, r: 10 }),
        h("path", { d: "M8 15v-3m4 3V8m4 7v-5" }),
      ),
      "Poolscope",
    ),
    agent && [
      h("span.app", agent.app),
      h(
        "span.faint.optional",
        `pid ${agent.pid} · Java ${agent.java} · observed for ${elapsed(agent.observedMillis)}`,
      ),
    ],
    freshness(),
    h(
      "button.theme",
      {
        type: "button",
        "aria-label": `Switch to the ${theme} theme`,
        title: "Light or dark",
        onclick: () => update({ theme }),
      },
      h(
        "svg",
        { viewBox: "0 0 16 16", "aria-hidden": "true" },
        h("circle", { cx: 8, cy: 8, r: 6 }),
        h("path", { d: "M8 2a6 6 0 010 12z" }),
      ),
    ),
  );
}

function draw() {
  const { data, pool } = state;
  const news = isStale() ? "Not live" : data && (pool ?? judge(data)[1]);
  document.title = [news, data?.agent.app, "Poolscope"].filter(Boolean).join(" · ");
  document.documentElement.dataset.theme = state.theme;
  render(
    document.getElementById("page"),
    masthead(data?.agent),
    h(
      "main.stack",
      { class: isStale() && "stale" },
      staleBanner(),
      data && (pool === null ? overview(data) : poolPage(pool)),
    ),
  );
  discardUnusedCharts();
}

addEventListener("hashchange", () => {
  update({ pool: poolInLocation() });
  scrollTo(0, 0);
  document.querySelector("h1")?.focus({ preventScroll: true });
  refresh();
});
addEventListener("resize", draw);
addEventListener("keydown", (event) => {
  const search = document.getElementById("search");
  if (event.key === "/" && search && !event.target.matches("input")) {
    event.preventDefault();
    search.focus();
  }
});
document.addEventListener("visibilitychange", refresh);
// While no answer comes, nothing else would redraw the page.
setInterval(() => isStale() && !document.hidden && draw(), 1000);

onUpdate(draw);
update({ pool: poolInLocation() });
refresh();
