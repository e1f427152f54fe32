// What a pool runs: its task types, and each worker's task, age and stack.

import { h } from "./dom.js";
import { clock, count, duration, percent, rate, UNKNOWN } from "./format.js";
import {
  card,
  firstFew,
  frames,
  isUnfolded,
  mishaps,
  nothing,
  prose,
  setUnfolded,
  table,
} from "./parts.js";
import { causeName } from "./time-shares.js";

const TYPE_HEADINGS = [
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
const WORKER_HEADINGS = ["Thread", "State", "Task", ">Running for", "Last seen", "Stack"];

export function taskTypesCard({ name, taskTypes }) {
  const sorted = [...taskTypes].sort((a, b) => b.tasks.submitted - a.tasks.submitted);
  const [shown, more] = firstFew(`types ${name}`, sorted, 10);
  return card(
    "Task types",
    null,
    shown.length > 0
      ? table("Task types", TYPE_HEADINGS, shown.map(typeRow))
      : nothing("No task has been seen."),
    more,
  );
}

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
    h("td.text", h("div.strong", name), submittedAt && h("div.faint", "from ", prose(submittedAt))),
    figures.map((figure) => h("td.number", figure)),
    h(
      "td",
      time ? [causeName(time[0].cause), h("span.faint", ` ${percent(time[0].share)}`)] : UNKNOWN,
    ),
  );
}

export function workersCard({ name, workers }) {
  // Only a task that has run for a while moves its worker up, so that the rows hold still.
  const age = ({ runningMillis }) => Math.floor(Math.log10(Math.max(1, runningMillis / 100)));
  const sorted = [...workers].sort((a, b) => age(b) - age(a) || a.threadId - b.threadId);
  const [shown, more] = firstFew(`workers ${name}`, sorted, 12);
  const busy = workers.filter((worker) => worker.busy).length;
  return card(
    "Workers",
    workers.length > 0 && `${count(busy)} of ${count(workers.length)} busy`,
    shown.length > 0
      ? table("Workers", WORKER_HEADINGS, shown.map(workerRows))
      : nothing("No worker is known."),
    more,
  );
}

function workerRows({
  thread,
  threadId,
  state,
  busy,
  task,
  runningMillis,
  runningAtLeast,
  sample,
}) {
  const key = `stack ${threadId}`;
  const open = sample && isUnfolded(key);
  const toggle = h(
    "button.link",
    {
      type: "button",
      "aria-expanded": String(Boolean(open)),
      onclick: () => setUnfolded(key, !open),
    },
    open ? "Hide" : "Show",
  );
  return [
    h(
      "tr",
      { key: threadId },
      h("td.text", thread),
      h("td.faint", state.toLowerCase().replace("_", " ")),
      h("td.text", busy ? (task ?? UNKNOWN) : h("span.faint", "idle")),
      h("td.number", busy && [runningAtLeast && "≥ ", duration(runningMillis)]),
      h(
        "td.text",
        { class: !sample?.sameTask && "faint" },
        sample ? [causeName(sample.cause), " ", prose(sample.frame)] : UNKNOWN,
      ),
      h("td", sample ? toggle : UNKNOWN),
    ),
    open &&
      h(
        "tr",
        { key },
        h(
          "td.spanning",
          { colspan: WORKER_HEADINGS.length },
          h(
            "p.faint",
            `Read at ${clock(sample.time)}, in ${sample.sameTask ? "this" : "an earlier"} task`,
          ),
          frames(sample.stack, sample.frame),
        ),
      ),
  ];
}
