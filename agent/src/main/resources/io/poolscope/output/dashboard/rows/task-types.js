// What a pool runs.

import { causeName } from "../findings/names.js";
import { firstFew } from "../ui/controls.js";
import { h } from "../ui/dom.js";
import { count, duration, percent, rate, UNKNOWN } from "../ui/format.js";
import { card, frameName, mishaps, nothing, table } from "../ui/parts.js";

const FIRST_TYPES = 10;
/** @type {[title: string, className: string, cell: (type: TaskType) => Content][]} */
const COLUMNS = [
  ["Task", "text", nameAndOrigin],
  ["In/s", "number", ({ perSecond }) => rate(perSecond.submitted)],
  ["Out/s", "number optional", ({ perSecond }) => rate(perSecond.completed)],
  ["Wait p95", "number optional", ({ queueWait }) => duration(queueWait.p95Millis)],
  ["Run p50", "number optional", ({ runTime }) => duration(runTime.p50Millis)],
  ["Run p95", "number", ({ runTime }) => duration(runTime.p95Millis)],
  ["Completed", "number optional", ({ tasks }) => count(tasks.completed)],
  ["Failed", "number", ({ tasks }) => mishaps(tasks.failed)],
  ["Rejected", "number optional", ({ tasks }) => mishaps(tasks.rejected)],
  ["Mostly", "optional", mainCause],
];
const HEADINGS = COLUMNS.map(([title, className]) =>
  h("th", { scope: "col", class: className }, title),
);

/** @param {PoolDetail} pool */
export function taskTypesCard({ name, taskTypes }) {
  const [shown, more] = firstFew(`types ${name}`, taskTypes, FIRST_TYPES);
  return card(
    "Task types",
    null,
    shown.length > 0
      ? table("Task types", HEADINGS, shown.map(typeRow))
      : nothing("No task has been seen."),
    more,
  );
}

/** @param {TaskType} type */
function typeRow(type) {
  return h(
    "tr",
    { key: type.name },
    COLUMNS.map(([, className, cell]) => h("td", { class: className }, cell(type))),
  );
}

/** @param {TaskType} type */
function nameAndOrigin({ name, submittedAt }) {
  return [h("div.strong", name), submittedAt && h("div.faint", "from ", frameName(submittedAt))];
}

/** @param {TaskType} type */
function mainCause({ time }) {
  return time ? [causeName(time[0].cause), h("span.faint", ` ${percent(time[0].share)}`)] : UNKNOWN;
}
