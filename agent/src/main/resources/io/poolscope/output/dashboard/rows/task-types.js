// What a pool runs.

import { causeName } from "../findings/names.js";
import { firstFew } from "../ui/controls.js";
import { h } from "../ui/dom.js";
import { count, duration, percent, rate, UNKNOWN } from "../ui/format.js";
import { card, frameName, mishaps, nothing, table } from "../ui/parts.js";

const FIRST_TYPES = 10;
const HEADINGS = [
  "Task",
  ">In/s",
  ">Out/s",
  ">Wait p95",
  ">Run p50",
  ">Run p95",
  ">Completed",
  ">Failed",
  ">Rejected",
  "Mostly",
];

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
function typeRow({ name, submittedAt, perSecond, queueWait, runTime, tasks, time }) {
  const figures = [
    rate(perSecond.submitted),
    rate(perSecond.completed),
    duration(queueWait.p95Millis),
    duration(runTime.p50Millis),
    duration(runTime.p95Millis),
    count(tasks.completed),
    mishaps(tasks.failed),
    mishaps(tasks.rejected),
  ];
  return h(
    "tr",
    { key: name },
    h(
      "td.text",
      h("div.strong", name),
      submittedAt && h("div.faint", "from ", frameName(submittedAt)),
    ),
    figures.map((figure) => h("td.number", figure)),
    h(
      "td",
      time ? [causeName(time[0].cause), h("span.faint", ` ${percent(time[0].share)}`)] : UNKNOWN,
    ),
  );
}
