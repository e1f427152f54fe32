// The sources that ask nobody: a saved report, and the last that an agent has said.

import { moment } from "../ui/format.js";

/**
 * @param {SavedReport} report
 * @returns {Source}
 */
export function savedSource(report) {
  const { pools, threadGroups = [], changes = [], frames, stacks } = report;
  const { failures = [], droppedFutures = [], leaks = [], caches = [] } = report;
  const saved = report.time ? `Saved report, ${moment(report.time)}` : "From thread dumps";
  return {
    overview: async () => ({ ...report, threadGroups, changes, saved }),
    pool: async (name) => pools.find((pool) => pool.name === name) ?? null,
    group: async (name) => threadGroups.find((group) => group.name === name) ?? null,
    failures: async () => ({ failures, droppedFutures, leaks, caches, hidesMessages: false }),
    stacks: async (row) =>
      frames && stacks
        ? { frames, stacks: stacks.filter(({ pool }) => !row || pool === row) }
        : null,
    advice: async (name) => report.advice?.find(({ pool }) => pool === name) ?? null,
    tunings: async () => report.tunings ?? [],
    earlierHistory: async () => report.earlierHistory ?? [],
  };
}

/**
 * For a page that is first opened when the agent no longer answers. It has no details.
 * @param {Overview} overview
 * @returns {Source}
 */
export function lastKnownSource(overview) {
  const empty = savedSource({ ...overview, pools: [], threadGroups: [] });
  return { ...empty, overview: async () => overview };
}
