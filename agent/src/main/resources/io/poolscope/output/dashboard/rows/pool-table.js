// The list of pools: in the agent's order, with search and sort.

import { sparkline } from "../charts/sparkline.js";
import { poolLink } from "../links.js";
import { state, update } from "../state.js";
import { button, firstFew, fold } from "../ui/controls.js";
import { h } from "../ui/dom.js";
import { count, counted, duration, outOf, rate } from "../ui/format.js";
import { card, mishaps, nothing, table } from "../ui/parts.js";
import { busyCell, busyShare, byRank, nameCell, poolTags, working } from "./cells.js";

const FIRST_POOLS = 50;
const NAME_ORDER = new Intl.Collator("en", { numeric: true });

/**
 * @typedef {object} Column
 * @property {string} title
 * @property {Content} [heading] In place of the title, over a column that cannot be sorted.
 * @property {string} [class]
 * @property {(pool: Pool, alarm?: Finding) => Figure} [value]
 * @property {(pool: Pool, alarm?: Finding) => Content} cell
 */

/** @type {Column} */
const NAME = {
  title: "Pool",
  class: "name",
  cell: (pool, alarm) =>
    nameCell("pool-name", h("a", { href: poolLink(pool.name) }, pool.name), alarm, poolTags(pool)),
};

/** @type {Column[]} */
const COLUMNS = [
  NAME,
  {
    title: "Busy threads",
    value: (pool) => busyShare(working(pool), pool.threads.ceiling),
    cell: (pool, alarm) => [
      busyCell(working(pool), pool.threads.ceiling, alarm),
      !!pool.threads.awaitingWork &&
        h("div.faint.optional", `${count(pool.threads.awaitingWork)} waiting for work`),
    ],
  },
  optionalNumber("In/s", (pool) => pool.perSecond.submitted, rate),
  optionalNumber("Out/s", (pool) => pool.perSecond.completed, rate),
  {
    title: "Tasks in and out",
    heading: [h("span.key.submitted", "in"), h("span.key.completed", "out")],
    class: "trend",
    cell: ({ history }) => sparkline(history, "submitted", "completed"),
  },
  {
    title: "Queue",
    class: "number",
    value: ({ queue }) => queue.size,
    cell: ({ queue, settings }) => [
      count(queue.size),
      h("span.faint.optional", outOf(settings.queueCapacity)),
    ],
  },
  {
    title: "Tasks waiting",
    heading: h("span.key.queued", "waiting"),
    class: "trend",
    cell: ({ history }) => sparkline(history, "queued"),
  },
  {
    title: "Wait p95",
    class: "number",
    value: (pool, alarm) => (isStalled(pool, alarm) ? Number.MAX_VALUE : longestWait(pool)),
    cell: (pool, alarm) =>
      isStalled(pool, alarm) && !pool.queue.oldestWaitMillis ? "stalled" : waitText(pool),
  },
  {
    ...optionalNumber("Run p95", (pool) => pool.runTime.p95Millis, duration),
    value: (pool, alarm) => (isStalled(pool, alarm) ? Number.MAX_VALUE : pool.runTime.p95Millis),
  },
  optionalNumber("Failed", (pool) => pool.tasks.failed, mishaps),
  optionalNumber("Rejected", (pool) => pool.tasks.rejected, mishaps),
];

/** @type {(title: string, value: (pool: Pool) => Figure, format: (value: Figure) => Content) => Column} */
function optionalNumber(title, value, format) {
  return { title, class: "number optional", value, cell: (pool) => format(value(pool)) };
}

/**
 * Only tasks that start and end are timed, so such a pool's timings say nothing.
 * @type {(pool: Pool, alarm?: Finding) => boolean}
 */
function isStalled(pool, alarm) {
  const { queue, threads, perSecond } = pool;
  const isFull = Boolean(queue.due) || busyShare(working(pool), threads.ceiling) === 1;
  return alarm !== undefined && isFull && perSecond.completed === 0;
}

/** @param {Pool} pool */
function longestWait({ queue, queueWait }) {
  return (queue.oldestWaitMillis ?? 0) > (queueWait.p95Millis ?? 0)
    ? (queue.oldestWaitMillis ?? null)
    : queueWait.p95Millis;
}

/**
 * The p95, unless a task in the queue has waited longer than that already.
 * @param {Pool} pool
 */
export function waitText(pool) {
  const millis = longestWait(pool);
  return (millis === pool.queueWait.p95Millis ? "" : "≥\u00a0") + duration(millis);
}

/** @type {(pools: Pool[], alarms: Map<string, Finding>) => Described} */
export function poolsCard(pools, alarms) {
  const wanted = state.search.trim().toLowerCase();
  const rows = pools
    .filter(({ name, kind, createdBy }) =>
      `${name} ${kind} ${createdBy ?? ""}`.toLowerCase().includes(wanted),
    )
    .sort(order(alarms));
  /** @param {Pool} pool */
  const isFolded = ({ name, quiet }) => !wanted && quiet && !alarms.has(name);
  const folded = rows.filter(isFolded);
  const inUse = rows.filter((pool) => !isFolded(pool));
  return card(
    "Pools",
    h("input.search", {
      id: "search",
      type: "search",
      placeholder: "Search pools (press /)",
      "aria-label": "Search pools",
      value: state.search,
      oninput: (event) => update({ search: event.target.value }),
    }),
    inUse.length > 0
      ? poolRows("Pools in use", inUse, alarms)
      : nothing(wanted ? "No pool matches." : "No pool is in use."),
    folded.length > 0 &&
      fold("unused", counted(folded.length, "unused or short-lived pool"), () =>
        poolRows("Unused and short-lived pools", folded, alarms),
      ),
  );
}

/** @type {(alarms: Map<string, Finding>) => (a: Pool, b: Pool) => number} */
function order(alarms) {
  const { sort } = state;
  if (!sort) {
    return byRank;
  }
  const sign = sort.descending ? -1 : 1;
  const value = COLUMNS.find(({ title }) => title === sort.column)?.value;
  /** @param {Pool} pool */
  const known = (pool) => value?.(pool, alarms.get(pool.name)) ?? -1;
  return value
    ? (a, b) => sign * (known(a) - known(b)) || byRank(a, b)
    : (a, b) => sign * NAME_ORDER.compare(a.name, b.name);
}

/**
 * A click sorts by the column, a second one reverses that, and a third puts the worst first.
 * @param {string} column
 */
function cycleSort(column) {
  const descending = column !== NAME.title;
  if (state.sort?.column !== column) {
    update({ sort: { column, descending } });
  } else {
    update({
      sort: state.sort.descending === descending ? { column, descending: !descending } : null,
    });
  }
}

/** @type {(label: string, pools: Pool[], alarms: Map<string, Finding>) => Content} */
function poolRows(label, pools, alarms) {
  const [shown, more] = firstFew(label, pools, FIRST_POOLS);
  const rows = shown.map((pool, index) => {
    const cells = () =>
      COLUMNS.map((column) =>
        h("td", { class: column.class }, column.cell(pool, alarms.get(pool.name))),
      );
    return index < FIRST_POOLS
      ? h("tr", { key: pool.name }, cells())
      : h("tr", { key: pool.name, lazy: cells });
  });
  return [table(label, COLUMNS.map(columnHeading), rows), more];
}

/** @param {Column} column */
function columnHeading({ title, heading, class: className }) {
  const direction = state.sort?.descending ? "descending" : "ascending";
  return h(
    "th",
    { scope: "col", class: className, "aria-sort": state.sort?.column === title && direction },
    heading ?? button(title, () => cycleSort(title)),
  );
}
