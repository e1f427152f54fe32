// One incident at its peak, with the charts of those minutes.

import { historyCharts, marksOf, spanOf } from "../charts/history.js";
import { changesCard } from "../control/changes.js";
import { findingTitle } from "../findings/names.js";
import { concerns, incidents } from "../findings/select.js";
import { period, story } from "../findings/stories.js";
import { h } from "../ui/dom.js";
import { when } from "../ui/format.js";
import { headline, nothing } from "../ui/parts.js";
import { missingPage } from "./missing.js";

const MARGIN_SECONDS = 60;
const MOST_SECONDS_EACH_SIDE = 450;

/** @param {string} time */
const second = (time) => Date.parse(time) / 1000;

/**
 * @param {Source} source
 * @param {string} since
 * @param {string} id
 */
export async function loadIncident(source, since, id) {
  const overview = await source.overview();
  const incident = incidents(overview).find((each) => each.since === since && each.id === id);
  const peak = incident?.peak?.time ?? since;
  // A finding of the JVM has no history, but the rows that it holds up have.
  const row = incident?.pool === "~jvm" ? incident.otherPools[0] : incident?.pool;
  const history = row ? await historyAround(second(peak), row, source, overview) : undefined;
  return { overview, since, incident, peak, row, history };
}

/** @type {(peak: number, row: string, source: Source, overview: Overview) => Promise<RowHistory | undefined>} */
async function historyAround(peak, row, source, { pools, threadGroups }) {
  /** @param {Pool | Group} each */
  const isRow = ({ name }) => name === row;
  const detail = pools.some(isRow)
    ? await source.pool(row)
    : threadGroups.some(isRow) && (await source.group(row));
  const recent = detail ? [detail.history] : [];
  const reachesBack = recent.some((history) => spanOf(history).from <= peak - 2 * MARGIN_SECONDS);
  const earlier = reachesBack ? [] : await source.earlierHistory();
  return [...recent, ...earlier.filter(({ pool }) => pool === row).map(({ history }) => history)]
    .filter((history) => spanOf(history).from <= peak && peak <= spanOf(history).to + 1)
    .sort((a, b) => spanOf(a).from - spanOf(b).from)
    .at(0);
}

/** @param {Awaited<ReturnType<typeof loadIncident>>} loaded */
export function incidentPage({ overview, since, incident, peak, row, history }) {
  if (!incident) {
    return missingPage(
      "No such incident",
      "It was another JVM's, or has made room for later ones.",
    );
  }
  const end = incident.resolved ? second(incident.resolved) : Number.POSITIVE_INFINITY;
  const span = {
    from: Math.max(second(since) - MARGIN_SECONDS, second(peak) - MOST_SECONDS_EACH_SIDE),
    to: Math.min(end + MARGIN_SECONDS, second(peak) + MOST_SECONDS_EACH_SIDE),
  };
  const worst = { time: peak, label: "Worst", colour: incident.severity };
  const sequels = incidents(overview).filter(
    ({ evidence, peak: theirs }) =>
      evidence.partOf === incident.id &&
      theirs &&
      theirs.time >= since &&
      second(theirs.time) <= end,
  );
  return [
    headline(
      incident.severity,
      findingTitle(incident),
      null,
      h(
        "p.faint",
        `${incident.resolved ? "Over" : "Still open"}: ${period(incident, overview.time)}.`,
        incident.peak && ` Shown at its worst, at ${when(peak, overview.time)}.`,
      ),
    ),
    h("section.findings", { "aria-label": "Findings" }, story(incident, sequels, overview)),
    row && history
      ? historyCharts(history, span, [...marksOf(row, overview), worst], row)
      : nothing("No history of those minutes is kept."),
    changesCard(
      overview,
      ({ pool, time }) =>
        concerns(pool)(incident) &&
        second(time) >= second(since) - MARGIN_SECONDS &&
        second(time) <= end + MARGIN_SECONDS,
    ),
  ];
}
