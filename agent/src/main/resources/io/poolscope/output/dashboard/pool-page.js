// One pool: what is wrong, the figures behind that, and what to do.

import { adviceCard } from "./advice.js";
import { changesCard } from "./changes.js";
import { historyCards } from "./charts.js";
import { isStale } from "./connection.js";
import { distributionCard } from "./distribution.js";
import { h } from "./dom.js";
import { failuresCard, leaksCard } from "./failures.js";
import { concerns, findingList, isAlarm } from "./findings.js";
import { count, duration, outOf, rate } from "./format.js";
import { icon, meter, nothing, prose } from "./parts.js";
import { poolTags } from "./pool-table.js";
import { settingsCard } from "./resize.js";
import { state } from "./state.js";
import { timeCard } from "./time-shares.js";
import { taskTypesCard, workersCard } from "./work.js";

// Their evidence is in the failures and leaks, not in the charts.
const SILENT_RULES = [
  "swallowed-exception",
  "periodic-task-died",
  "dropped-future",
  "threadlocal-leak",
];

export function poolPage(name) {
  const { data } = state;
  const summary = data.pools.find((pool) => pool.name === name);
  const back = h("a.back", { href: "#/" }, "← All pools");
  if (!summary) {
    return [
      back,
      h("h1", { tabindex: -1 }, name),
      nothing("There is no pool of this name. It may have ended."),
    ];
  }
  const findings = data.findings.filter(concerns(name));
  const alarm = findings.find(isAlarm);
  const pool = state.saved ? summary : data.detail;
  const undecided = isStale() || data.tooEarly?.some((sentence) => sentence.includes(name));
  return [
    back,
    h(
      "div.verdict",
      { key: "pool" },
      icon(alarm?.severity ?? (undecided ? "unknown" : "healthy")),
      h(
        "div",
        h("div.entry-head", h("h1", { tabindex: -1 }, name), poolTags(summary)),
        h(
          "p.faint",
          !alarm && "No alarm. ",
          summary.createdBy && ["Created by ", prose(summary.createdBy)],
        ),
      ),
    ),
    findingList(findings, data.resolvedFindings.filter(concerns(name))),
    tiles(summary, alarm),
    pool?.name === name && poolDetail(pool, SILENT_RULES.includes(alarm?.rule)),
  ];
}

function poolDetail(pool, failuresFirst) {
  const counted = pool.tasks.submitted != null;
  const failures = h("div.pair", { key: "silent" }, failuresCard(pool.name), leaksCard(pool.name));
  return [
    failuresFirst && failures,
    h(
      "div.columns",
      { key: pool.name },
      h(
        "div.stack",
        historyCards(pool),
        timeCard(pool),
        counted &&
          h(
            "div.pair",
            { key: "timings" },
            distributionCard("Queue wait", pool.queueWait),
            distributionCard("Run time", pool.runTime),
          ),
        counted && taskTypesCard(pool),
      ),
      h("div.stack", adviceCard(pool), settingsCard(pool), changesCard(pool.name)),
    ),
    workersCard(pool),
    !failuresFirst && failures,
  ];
}

function tiles({ threads, queue, settings, perSecond, queueWait, runTime, tasks }, alarm) {
  const tile = (label, figure, unit, note) =>
    h(
      "div.tile",
      h("dt", label),
      h("dd.figure", figure, h("span.faint", unit)),
      h("dd.faint", note),
    );
  const shrinking =
    queue.requestedCapacity != null && `shrinking to ${count(queue.requestedCapacity)}`;
  const notDue = queue.due != null && queue.due < queue.size && `${count(queue.due)} due`;
  return h(
    "dl.tiles",
    tile(
      "Busy threads",
      count(threads.active),
      outOf(threads.ceiling),
      meter(threads.activity, threads.activity >= 0.9 && alarm?.severity),
    ),
    tile(
      "Queue",
      count(queue.size),
      outOf(settings.queueCapacity),
      shrinking || notDue || queue.type,
    ),
    tile(
      "Tasks in",
      rate(perSecond.submitted),
      " /s",
      `${count(tasks.submitted)} in all, ${count(tasks.rejected)} rejected`,
    ),
    tile(
      "Tasks out",
      rate(perSecond.completed),
      " /s",
      `${count(tasks.completed)} in all, ${count(tasks.failed)} failed`,
    ),
    tile(
      "Queue wait p95",
      duration(queueWait.p95Millis),
      null,
      `mean ${duration(queueWait.meanMillis)}`,
    ),
    tile("Run time p95", duration(runTime.p95Millis), null, `mean ${duration(runTime.meanMillis)}`),
  );
}
