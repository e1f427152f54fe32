// All incidents and changes.

import { incidents } from "../findings/select.js";
import { timelineCard } from "../findings/timeline.js";
import { judge } from "../findings/verdict.js";
import { isStale } from "../frame/freshness.js";
import { h } from "../ui/dom.js";
import { counted } from "../ui/format.js";
import { headline } from "../ui/parts.js";

const FIRST_EVENTS = 50;

/** @param {Source} source */
export async function loadTimeline(source) {
  return { overview: await source.overview() };
}

/** @param {{overview: Overview}} loaded */
export function timelinePage({ overview }) {
  const [level, verdict] = judge(overview);
  const tally = `${counted(incidents(overview).length, "incident")} and ${counted(overview.changes.length, "change")}`;
  return [
    headline(isStale() ? "unknown" : level, tally, null, h("p.faint", `Now: ${verdict}.`)),
    timelineCard(overview, FIRST_EVENTS),
  ];
}
