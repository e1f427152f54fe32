// How long tasks wait or run, as bars on a logarithmic axis.

import { h } from "../ui/dom.js";
import { counted, duration } from "../ui/format.js";
import { card, nothing } from "../ui/parts.js";

const BAR_DECADES = Math.log10(2) / 4;
const QUANTILES = /** @type {const} */ (["p50", "p95", "p99", "max"]);

/** @type {(title: string, timing: Timing) => Described} */
export function distributionCard(title, timing) {
  const buckets = (timing.buckets ?? []).filter(({ upToMillis }) => upToMillis > 0);
  if (buckets.length === 0) {
    return card(title, null, nothing("No task was timed in the last minute."));
  }
  const from = Math.floor(Math.log10(buckets[0].upToMillis) - BAR_DECADES);
  const to = Math.max(from + 2, Math.ceil(Math.log10(buckets[buckets.length - 1].upToMillis)));
  /** @param {number} decades */
  const along = (decades) => `${(100 * decades) / (to - from)}%`;
  const tallest = Math.max(...buckets.map(({ count }) => count));
  /** @param {Bar} bucket */
  const bar = ({ upToMillis, count }) =>
    h("span", {
      title: `${counted(count, "task")} up to ${duration(upToMillis)}`,
      style: {
        left: along(barEnd(upToMillis) - BAR_DECADES - from),
        width: along(BAR_DECADES * 0.85),
        height: `${(100 * count) / tallest}%`,
      },
    });
  const decades = Array.from({ length: to - from + 1 }, (_, index) => index);
  /** @param {number} decade */
  const tick = (decade) =>
    h("span", { style: { left: along(decade) } }, duration(10 ** (from + decade)));
  const quantiles = QUANTILES.map((name) =>
    h("div", h("dt", name), h("dd", duration(timing[`${name}Millis`]))),
  );
  return card(
    title,
    `${counted(timing.samples, "task")}, last minute`,
    h(
      "div.distribution",
      { "aria-hidden": "true" },
      h("div.bars", buckets.map(bar)),
      h("div.ticks", decades.filter((decade) => decades.length < 7 || decade % 2 === 0).map(tick)),
    ),
    h("dl.quantiles", quantiles),
  );
}

/**
 * The agent's four bars to a doubling of nanoseconds are not quite evenly spaced; these are.
 * @param {number} millis
 */
function barEnd(millis) {
  return Math.round(Math.log10(millis * 1e6) / BAR_DECADES) * BAR_DECADES - 6;
}
