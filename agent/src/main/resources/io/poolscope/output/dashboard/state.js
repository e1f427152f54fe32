// All that the page is drawn from.

const report = document.getElementById("report");

export const state = {
  /** A saved report asks nobody and changes nothing. */
  saved: report !== null,
  /** In the shape of the report document; null until the agent has answered. */
  data: report && JSON.parse(report.textContent),
  /** The name of the pool whose page is open, or null. */
  pool: null,
  /** When the agent last answered, and why it has not since. */
  answeredAt: Date.now(),
  trouble: null,
  theme: matchMedia("(prefers-color-scheme: dark)").matches ? "dark" : "light",
  search: "",
  sort: null,
  chartSeconds: 300,
  /** The keys of the folds and long lists that are open. */
  unfolded: new Set(),
};

let drawPage = () => {};

export function onUpdate(draw) {
  drawPage = draw;
}

/** Changes the state, if changes are given, and draws the page again. */
export function update(changes) {
  Object.assign(state, changes);
  drawPage();
}

export function poolLink(name) {
  return `#/pools/${encodeURIComponent(name)}`;
}

export function poolInLocation() {
  return new URLSearchParams(location.hash.replace("#/pools/", "pool=")).get("pool");
}
