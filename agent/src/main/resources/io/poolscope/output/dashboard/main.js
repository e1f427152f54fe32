// Draws the page that the location names, and listens for what makes it draw again.

import { discardUnusedPlots } from "./charts/plot.js";
import { liveSource } from "./data/live.js";
import { follow, refresh, show } from "./data/polling.js";
import { savedSource } from "./data/saved.js";
import { judge } from "./findings/verdict.js";
import { isStale, notices } from "./frame/freshness.js";
import { header } from "./frame/header.js";
import { here } from "./links.js";
import { on, state, update } from "./state.js";
import { h, render } from "./ui/dom.js";
import { selectedElement } from "./ui/selection.js";

const report = document.getElementById("report")?.textContent;
const root = /** @type {HTMLElement} */ (document.getElementById("page"));
/** @type {Map<string, number>} */
const scrolledTo = new Map();
/** @type {{hash: string, page: Page} | null} The last stays until the next has been loaded. */
let shown = null;
let wasSelected = false;

function draw() {
  const hash = here();
  const page = state.pages.get(hash);
  const arrives = page && shown && shown.hash !== hash;
  if (arrives && shown) {
    scrolledTo.set(shown.hash, scrollY);
  }
  if (arrives || !state.overview) {
    getSelection()?.removeAllRanges();
  }
  shown = page ? { hash, page } : state.overview && shown;
  const overview = shown?.page.overview;
  const news = isStale() ? "Not live" : state.paused ? "Paused" : overview && judge(overview)[1];
  document.title = [news, overview?.agent.app, "Poolscope"].filter(Boolean).join(" · ");
  document.documentElement.dataset.theme = state.theme;
  wasSelected = selectedElement() !== null;
  render(
    root,
    h("div.top", header(overview, wasSelected), notices(overview)),
    h("main.stack", { key: shown?.hash, class: isStale() && "stale" }, shown?.page.view()),
  );
  discardUnusedPlots();
  if (arrives) {
    scrollTo(0, scrolledTo.get(hash) ?? 0);
    document.querySelector("h1")?.focus({ preventScroll: true });
  }
}

/** @param {Event} event */
function isIn({ target }, selector = "") {
  return target instanceof Element && target.closest(selector) !== null;
}

// The browser would scroll before the page is there.
history.scrollRestoration = "manual";
addEventListener("hashchange", () => {
  draw();
  refresh();
});
addEventListener("resize", draw);
matchMedia("(prefers-color-scheme: dark)").addEventListener("change", ({ matches }) =>
  update({ theme: matches ? "dark" : "light" }),
);
addEventListener("keydown", (event) => {
  const search = document.getElementById("search");
  if (event.key === "/" && search && !isIn(event, "input")) {
    event.preventDefault();
    search.focus();
  }
});
// What is selected is held still, and so would not answer.
addEventListener(
  "click",
  (event) =>
    isIn(event, "main :is(button, summary)") &&
    selectedElement() &&
    getSelection()?.removeAllRanges(),
  { capture: true },
);
document.addEventListener("selectionchange", () => {
  if (wasSelected !== (selectedElement() !== null)) {
    draw();
  }
});

on("update", draw);
on("outdated", refresh);
if (report) {
  show(savedSource(JSON.parse(report)));
} else {
  document.addEventListener("visibilitychange", refresh);
  // While no answer comes, nothing else would redraw the page.
  setInterval(() => isStale() && !document.hidden && draw(), 1000);
  follow(liveSource());
  draw();
}
