// Incidents and changes on one axis of time, newest first.

import { changeSummary } from "../control/settings.js";
import { incidentLink } from "../links.js";
import { firstFew } from "../ui/controls.js";
import { h } from "../ui/dom.js";
import { when } from "../ui/format.js";
import { card, icon, tag } from "../ui/parts.js";
import { findingTitle, linkedRow } from "./names.js";
import { incidents } from "./select.js";
import { period } from "./stories.js";

const SHORTEST_SPAN_MILLIS = 60_000;

/**
 * @typedef {object} Entry
 * @property {string} key
 * @property {string} level
 * @property {string} from
 * @property {string | null} to Null while it lasts.
 * @property {string} [peak]
 * @property {() => Content} text
 */

/**
 * Nothing if nothing has happened.
 * @type {(overview: Overview, few: number) => Content}
 */
export function timelineCard(overview, few) {
  const now = overview.time;
  const entries = [
    ...incidents(overview).flatMap((incident) => incidentEntry(incident, overview)),
    ...overview.changes.map((change) => changeEntry(change, overview)),
  ]
    .reverse()
    .sort((a, b) => Date.parse(b.from) - Date.parse(a.from));
  const [shown, more] = firstFew(`timeline ${few}`, entries, few);
  if (!now || shown.length === 0) {
    return null;
  }
  const end = Date.parse(now);
  const span = Math.max(SHORTEST_SPAN_MILLIS, end - Date.parse(shown[shown.length - 1].from));
  /** @param {string | null} time */
  const along = (time) => 100 - (100 * (end - Date.parse(time ?? now))) / span;
  const axis = [1, 0.5, 0].map((back) => new Date(end - back * span).toISOString());
  /** @param {Entry} entry */
  const cells = ({ level, from, to, peak, text }) => [
    h("div.event", icon(level), h("div", text())),
    h(
      "div.track",
      { class: level },
      h("span.period", {
        style: { left: `${along(from)}%`, width: `${along(to) - along(from)}%` },
      }),
      peak && h("span.peak", { title: "At its worst", style: { left: `${along(peak)}%` } }),
    ),
  ];
  return card(
    "Timeline",
    "a dot marks the worst moment",
    h(
      "div.axis",
      { "aria-hidden": "true" },
      h(
        "div",
        axis.map((time) => h("span", when(time, now))),
      ),
    ),
    h(
      "ol.timeline",
      shown.map((entry) => h("li", { key: entry.key, lazy: () => cells(entry) })),
    ),
    more,
  );
}

/** @type {(incident: Finding, overview: Overview) => Entry[]} */
function incidentEntry(incident, { time }) {
  const { id, since, resolved, severity, peak } = incident;
  const text = () => [
    h(
      "div.entry-head",
      h("a.strong", { href: incidentLink(incident) }, findingTitle(incident)),
      !resolved && tag("open", severity),
    ),
    h("p.faint", period(incident, time)),
  ];
  return since
    ? [
        {
          key: `${id} ${since}`,
          level: severity,
          from: since,
          to: resolved,
          peak: peak?.time,
          text,
        },
      ]
    : [];
}

/** @type {(change: Change, overview: Overview) => Entry} */
function changeEntry(change, overview) {
  const { id, pool, time, operator, source } = change;
  const text = () => [
    h(
      "div",
      h("strong", `Change ${id} of `, linkedRow(pool, overview)),
      ": ",
      changeSummary(change),
    ),
    h("p.faint", [...new Set([when(time, overview.time), operator, source])].join(" · ")),
  ];
  return { key: `change ${id}`, level: "change", from: time, to: time, text };
}
