// What the tables of pools and groups have in common.

import { h } from "../ui/dom.js";
import { count, counted, outOf, words } from "../ui/format.js";
import { icon, meter, tag } from "../ui/parts.js";

/**
 * In the agent's order. An older report has none, and keeps its own.
 * @type {(a: Pool | Group, b: Pool | Group) => number}
 */
export function byRank(a, b) {
  return (a.rank ?? 0) - (b.rank ?? 0);
}

/**
 * A name is never cut, as two may differ anywhere.
 * @type {(kind: string, link: Described, alarm: Finding | undefined, tags: Content) => Described}
 */
export function nameCell(kind, link, alarm, tags) {
  return h(
    "div.row-name",
    { class: kind },
    alarm ? icon(alarm.severity) : h("span.icon"),
    link,
    tags,
  );
}

/** @type {(busy: Figure, all: Figure, alarm?: Finding) => Described} */
export function busyCell(busy, all, alarm) {
  return h(
    "div.busy",
    busyMeter(busy, all, alarm),
    h("span", count(busy), h("span.faint", outOf(all))),
  );
}

/** @type {(busy: Figure, all: Figure, alarm?: Finding) => Described} */
export function busyMeter(busy, all, alarm) {
  const share = busyShare(busy, all);
  return meter(share, (share ?? 0) >= 0.9 && alarm?.severity);
}

/** @type {(busy: Figure, all: Figure) => Figure} */
export function busyShare(busy, all) {
  return busy != null && all != null && all > 0 ? busy / all : null;
}

/** @param {Pool} pool An older report does not tell loops that wait for work apart. */
export function working({ threads }) {
  return threads.working ?? threads.active;
}

/** @param {Pool} pool */
export function heldThreads({ kind, threads }) {
  return `${count(threads.blocked)} ${kind === "carriers" ? "pinned" : "blocked"}`;
}

/** @param {Pool} pool */
export function poolTags({ kind, state, instances }) {
  return [
    kind !== "thread-pool" && tag(kind),
    state !== "RUNNING" && tag(words(state.toLowerCase())),
    instances > 1 && tag(counted(instances, "instance")),
  ];
}
