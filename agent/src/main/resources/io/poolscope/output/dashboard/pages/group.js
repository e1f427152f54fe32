// One thread group.

import { recentCharts } from "../charts/history.js";
import { concerns, isAlarm } from "../findings/select.js";
import { findingList } from "../findings/stories.js";
import { ofRowOrJvm, rowVerdict } from "../findings/verdict.js";
import { flameCard } from "../flame/graph.js";
import { busyMeter } from "../rows/cells.js";
import { failuresCard, silentOf } from "../rows/failures.js";
import { placesCard } from "../rows/places.js";
import { timeCard } from "../rows/time-shares.js";
import { h } from "../ui/dom.js";
import { cores, count, duration, outOf } from "../ui/format.js";
import { tag, tile } from "../ui/parts.js";
import { missingDetail, missingPage } from "./missing.js";

/**
 * @param {Source} source
 * @param {string} name
 */
export async function loadGroup(source, name) {
  const [overview, group, silent, stacks] = await Promise.all([
    source.overview(),
    source.group(name),
    source.failures(),
    source.stacks(name),
  ]);
  return { name, overview, group, silent: silentOf(name, silent), stacks };
}

/** @param {Awaited<ReturnType<typeof loadGroup>>} loaded */
export function groupPage({ name, overview, group, silent, stacks }) {
  const summary = group ?? overview.threadGroups.find((each) => each.name === name);
  if (!summary) {
    return missingPage(name, "There is no thread group of this name. Its threads may have ended.");
  }
  const { virtual, threads, cpuCores, longestStillMillis } = summary;
  const alarm = overview.findings.filter(concerns(name)).find(isAlarm);
  return [
    rowVerdict(
      name,
      overview,
      virtual && tag("virtual"),
      "Its threads are only sampled, so its queue and tasks are unknown.",
    ),
    findingList(overview, ofRowOrJvm(name)),
    h(
      "dl.tiles",
      tile(
        "Working threads",
        count(threads.working),
        outOf(threads.size),
        busyMeter(threads.working, threads.size, alarm),
      ),
      tile("CPU", cores(cpuCores), cpuCores != null && " cores"),
      tile("Still for", duration(longestStillMillis), null, "the longest, at work"),
    ),
    group
      ? [
          recentCharts(name, group.history, overview),
          timeCard({ name, time: group.time }),
          flameCard(name, stacks),
          placesCard(group),
          silent.failures.length > 0 && failuresCard(name, silent),
        ]
      : missingDetail(),
  ];
}
