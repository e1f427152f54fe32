// Each worker's task, age and stack. An open stack stays as it was read, and its row where it is.

import { causeName } from "../findings/names.js";
import { state, update } from "../state.js";
import { button, firstFew } from "../ui/controls.js";
import { h } from "../ui/dom.js";
import { clock, count, duration, UNKNOWN } from "../ui/format.js";
import { card, frameName, frames, nothing, table } from "../ui/parts.js";

const FIRST_WORKERS = 12;
const HEADINGS = [
  "Thread",
  h("th.optional", { scope: "col" }, "State"),
  h("th.optional", { scope: "col" }, "Task"),
  ">Running for",
  "Last seen",
  "Stack",
];

/** @typedef {(changes: Partial<HeldWorkers>) => void} Hold */

/** @param {PoolDetail} pool */
export function workersCard({ name, workers }) {
  const held = state.heldWorkers.get(name) ?? { open: new Map(), order: [], pointedAt: false };
  const now = new Map(workers.map((worker) => [worker.threadId, worker]));
  const isHeld = held.pointedAt || held.open.size > 0;
  const order = [...new Set([...(isHeld ? held.order : []), ...now.keys()])].filter(
    (id) => now.has(id) || held.open.has(id),
  );
  /** @type {Hold} */
  const hold = (changes) => {
    state.heldWorkers.set(name, { ...held, order, ...changes });
    update();
  };
  const [shown, more] = firstFew(`workers ${name}`, order, FIRST_WORKERS);
  const rows = shown.map((id) => workerRows(id, now.get(id), held.open, hold));
  const busy = workers.filter((worker) => worker.busy).length;
  return card(
    "Workers",
    workers.length > 0 && `${count(busy)} of ${count(workers.length)} busy`,
    rows.length > 0
      ? table("Workers", HEADINGS, rows, {
          onmouseenter: () => hold({ pointedAt: true }),
          onmouseleave: () => hold({ pointedAt: false }),
        })
      : nothing("No worker is known."),
    more,
  );
}

/** @type {(id: number, worker: PoolWorker | undefined, open: Map<number, PoolWorker>, hold: Hold) => Content} */
function workerRows(id, worker, open, hold) {
  const opened = open.get(id);
  const read = () => worker && hold({ open: new Map(open).set(id, worker) });
  const close = () => hold({ open: new Map([...open].filter(([other]) => other !== id)) });
  const toggle = button(opened ? "Hide" : "Show", opened ? close : read, {
    class: "link",
    "aria-expanded": String(Boolean(opened)),
  });
  const cells = () => [
    worker
      ? workerCells(worker)
      : [h("td.text", opened?.thread), h("td.faint", { colspan: 4 }, "ended")],
    h("td", opened || worker?.sample ? toggle : UNKNOWN),
  ];
  const sample = opened?.sample;
  const hasNewer = sample && worker?.sample && worker.sample.time !== sample.time;
  return [
    h("tr", { key: id, lazy: cells }),
    sample &&
      h(
        "tr",
        { key: `stack ${id}` },
        h(
          "td.spanning",
          { colspan: HEADINGS.length },
          h(
            "p.faint",
            `Read at ${clock(sample.time)}${sample.sameTask ? "" : ", in an earlier task"}. `,
            hasNewer && button("Show the latest", read, { class: "link" }),
          ),
          frames(sample.stack, sample.frame),
        ),
      ),
  ];
}

/** @param {PoolWorker} worker */
function workerCells({
  thread,
  state: threadState,
  busy,
  task,
  runningMillis,
  runningAtLeast,
  sample,
}) {
  return [
    h("td.text", thread),
    h("td.faint.optional", threadState.toLowerCase().replace("_", " ")),
    h("td.text.optional", busy ? (task ?? UNKNOWN) : h("span.faint", "idle")),
    h("td.number", busy && [runningAtLeast && "≥ ", duration(runningMillis)]),
    h(
      "td.text",
      { class: !sample?.sameTask && "faint" },
      sample ? [causeName(sample.cause), " ", frameName(sample.frame)] : UNKNOWN,
    ),
  ];
}
