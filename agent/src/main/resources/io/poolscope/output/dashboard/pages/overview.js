// The first page: the verdict, the findings, and every row.

import { SPARKLINE_SECONDS } from "../charts/sparkline.js";
import { changesCard } from "../control/changes.js";
import { alarmsByRow, incidents } from "../findings/select.js";
import { findingList } from "../findings/stories.js";
import { timelineCard } from "../findings/timeline.js";
import { limitations, verdict } from "../findings/verdict.js";
import { working } from "../rows/cells.js";
import { groupsCard, loopsCard } from "../rows/groups.js";
import { jvmTiles } from "../rows/jvm.js";
import { poolsCard } from "../rows/pool-table.js";
import { h } from "../ui/dom.js";
import { count, counted, rate } from "../ui/format.js";

const FIRST_EVENTS = 4;
const LOOP_KINDS = ["event-loop", "carriers"];

/** @param {Source} source */
export async function loadOverview(source) {
  return { overview: await source.overview(SPARKLINE_SECONDS) };
}

/** @param {{overview: Overview}} loaded */
export function overviewPage({ overview }) {
  const { pools, threadGroups, findings, dumps } = overview;
  const alarms = alarmsByRow(findings);
  /** @param {Pool} pool */
  const isLoop = ({ kind }) => LOOP_KINDS.includes(kind);
  const platform = threadGroups.filter(({ virtual }) => !virtual);
  const virtual = threadGroups.filter((group) => group.virtual);
  return [
    verdict(overview, h("p.faint", dumps ?? totals(pools))),
    findingList(overview),
    limitations(overview),
    !dumps &&
      poolsCard(
        pools.filter((pool) => !isLoop(pool)),
        alarms,
      ),
    loopsCard(pools.filter(isLoop), alarms),
    groupsCard("Virtual threads", "by name, from samples", virtual, alarms),
    dumps
      ? groupsCard("Pools and thread groups", "by their threads' names", platform, alarms)
      : groupsCard("Thread groups", "threads in no known pool, from samples", platform, alarms),
    !dumps && jvmTiles(overview),
    incidents(overview).length > 0 && timelineCard(overview, FIRST_EVENTS),
    changesCard(overview),
  ];
}

/** @param {Pool[]} pools */
function totals(pools) {
  /** @param {(pool: Pool) => Figure} figure */
  const sum = (figure) => pools.reduce((total, pool) => total + (figure(pool) ?? 0), 0);
  const workers = sum(({ threads }) => threads.size);
  return [
    counted(pools.length, "pool"),
    `${count(sum(working))} of ${counted(workers, "worker")} busy`,
    `${count(sum(({ queue }) => queue.due))} waiting`,
    `${rate(sum(({ perSecond }) => perSecond.completed))} tasks/s`,
  ]
    .map((total) => total.replaceAll(" ", "\u00a0"))
    .join(" · ");
}
