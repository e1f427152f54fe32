// One pool: what is wrong, the figures behind that, and what to do.

import { distributionCard } from "../charts/distribution.js";
import { recentCharts } from "../charts/history.js";
import { adviceCard } from "../control/advice.js";
import { changesCard } from "../control/changes.js";
import { settingsCard } from "../control/resize.js";
import { tuningCard } from "../control/tuning.js";
import { concerns, isAlarm } from "../findings/select.js";
import { findingList } from "../findings/stories.js";
import { ofRowOrJvm, rowVerdict } from "../findings/verdict.js";
import { flameCard } from "../flame/graph.js";
import { busyMeter, heldThreads, poolTags, working } from "../rows/cells.js";
import { failuresCard, leaksCard, silentOf } from "../rows/failures.js";
import { waitText } from "../rows/pool-table.js";
import { taskTypesCard } from "../rows/task-types.js";
import { timeCard } from "../rows/time-shares.js";
import { workersCard } from "../rows/workers.js";
import { state } from "../state.js";
import { h } from "../ui/dom.js";
import { count, duration, outOf, rate } from "../ui/format.js";
import { frameName, tile } from "../ui/parts.js";
import { missingDetail, missingPage } from "./missing.js";

/**
 * @param {Source} source
 * @param {string} name
 */
export async function loadPool(source, name) {
  const [overview, pool, silent, stacks, advice, tunings] = await Promise.all([
    source.overview(),
    source.pool(name),
    source.failures(),
    source.stacks(name),
    source.advice(name, state.aimMillis),
    source.tunings(),
  ]);
  const tuning = tunings.find((each) => each.pool === name);
  return { name, overview, pool, silent: silentOf(name, silent), stacks, advice, tuning };
}

/** @typedef {Awaited<ReturnType<typeof loadPool>>} Loaded */

/** @param {Loaded} loaded */
export function poolPage(loaded) {
  const { name, overview, pool } = loaded;
  const summary = pool ?? overview.pools.find((each) => each.name === name);
  if (!summary) {
    return missingPage(name, "There is no pool of this name. It may have ended.");
  }
  const alarm = overview.findings.filter(concerns(name)).find(isAlarm);
  const { createdBy } = summary;
  return [
    rowVerdict(
      name,
      overview,
      poolTags(summary),
      createdBy && ["Created by ", frameName(createdBy)],
    ),
    findingList(overview, ofRowOrJvm(name)),
    tiles(summary, alarm),
    pool ? detail(pool, loaded, alarm) : missingDetail(),
  ];
}

/** @type {(pool: PoolDetail, loaded: Loaded, alarm?: Finding) => Content} */
function detail(pool, { overview, silent, stacks, advice, tuning }, alarm) {
  const { name } = pool;
  const isCounted = pool.tasks.submitted != null;
  const failures = h(
    "div.pair",
    { key: "silent" },
    failuresCard(name, silent),
    leaksCard(name, silent),
  );
  // The evidence for an alarm with no waiting threads is there, and not in the charts.
  const failuresFirst =
    alarm &&
    !alarm.chain?.length &&
    silent.failures.length + silent.droppedFutures.length + silent.leaks.length > 0;
  return [
    failuresFirst && failures,
    h(
      "div.columns",
      h(
        "div.stack",
        recentCharts(name, pool.history, overview),
        timeCard(pool),
        flameCard(name, stacks),
        isCounted && [
          h(
            "div.pair",
            { key: "timings" },
            distributionCard("Queue wait", pool.queueWait),
            distributionCard("Run time", pool.runTime),
          ),
        ],
      ),
      h(
        "div.stack",
        isCounted && adviceCard(pool, advice, overview),
        settingsCard(pool, overview),
        isCounted && tuningCard(pool, tuning, overview),
        changesCard(overview, (change) => change.pool === name),
      ),
    ),
    isCounted && taskTypesCard(pool),
    workersCard(pool),
    !failuresFirst && failures,
  ];
}

/** @type {(pool: Pool, alarm?: Finding) => Described} */
function tiles(pool, alarm) {
  const { threads, queue, settings, perSecond, queueWait, runTime, tasks } = pool;
  const shrinking =
    queue.requestedCapacity != null && `shrinking to ${count(queue.requestedCapacity)}`;
  const notDue = queue.due != null && queue.due < (queue.size ?? 0) && `${count(queue.due)} due`;
  return h(
    "dl.tiles",
    tile("Busy threads", count(working(pool)), outOf(threads.ceiling), [
      busyMeter(working(pool), threads.ceiling, alarm),
      threads.blocked != null && heldThreads(pool),
    ]),
    tile(
      "Queue",
      count(queue.size),
      outOf(settings.queueCapacity),
      shrinking || notDue || queue.type,
    ),
    tasks.submitted != null && [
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
      tile("Queue wait p95", waitText(pool), null, `mean ${duration(queueWait.meanMillis)}`),
      tile(
        "Run time p95",
        duration(runTime.p95Millis),
        null,
        `mean ${duration(runTime.meanMillis)}`,
      ),
    ],
  );
}
