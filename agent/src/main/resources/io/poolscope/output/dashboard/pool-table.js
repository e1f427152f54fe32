// The list of pools: worst first, with search and sort.

import { h } from "./dom.js";
import { concerns, isAlarm } from "./findings.js";
import { count, counted, duration, outOf, rate, words } from "./format.js";
import { card, firstFew, fold, icon, meter, mishaps, nothing, table, tag } from "./parts.js";
import { sparkline } from "./sparkline.js";
import { poolLink, state, update } from "./state.js";

const FIRST_POOLS = 50;

const COLUMNS = [
  { title: "Pool", class: "name", value: (pool) => pool.name, cell: nameCell },
  { title: "Busy threads", value: busyShare, cell: busyCell },
  numberColumn("In/s", (pool) => pool.perSecond.submitted, rate, "optional"),
  numberColumn("Out/s", (pool) => pool.perSecond.completed, rate, "optional"),
  {
    title: [h("span.key.submitted", "in"), h("span.key.completed", "out")],
    class: "trend",
    cell: ({ history }) =>
      sparkline({ submitted: history?.submitted, completed: history?.completed }),
  },
  { title: "Queue", class: "number", value: (pool) => pool.queue.size, cell: queueCell },
  {
    title: h("span.key.queued", "waiting"),
    class: "trend",
    cell: ({ history }) => sparkline({ queued: history?.queued }),
  },
  numberColumn("Wait p95", (pool) => pool.queueWait.p95Millis, duration),
  numberColumn("Run p95", (pool) => pool.runTime.p95Millis, duration, "optional"),
  numberColumn("Failed", (pool) => pool.tasks.failed, mishaps, "optional"),
  numberColumn("Rejected", (pool) => pool.tasks.rejected, mishaps, "optional"),
];

function numberColumn(title, value, format, extraClass = "") {
  return { title, class: `number ${extraClass}`, value, cell: (pool) => format(value(pool)) };
}

export function poolsCard({ pools, findings }) {
  const alarms = findings.filter(isAlarm);
  const wanted = state.search.trim().toLowerCase();
  const rows = pools
    .filter((pool) =>
      `${pool.name} ${pool.kind} ${pool.createdBy ?? ""}`.toLowerCase().includes(wanted),
    )
    .map((pool) => ({ pool, alarm: alarms.find(concerns(pool.name)) }))
    .sort(state.sort ? byColumn(state.sort) : worstFirst(alarms));
  const isFolded = ({ pool, alarm }) => !wanted && !alarm && isDormant(pool);
  const dormant = rows.filter(isFolded);
  const inUse = rows.filter((row) => !isFolded(row));
  return card(
    "Pools",
    searchBox(),
    inUse.length > 0
      ? poolRows("Pools in use", inUse)
      : nothing(wanted ? "No pool matches." : "No pool is in use."),
    dormant.length > 0 &&
      fold("dormant", counted(dormant.length, "unused or short-lived pool"), () =>
        poolRows("Unused and short-lived pools", dormant),
      ),
  );
}

function isDormant({ state: runState, tasks, threads, queue }) {
  return (
    runState === "TERMINATED" || !(tasks.submitted || tasks.completed || threads.size || queue.size)
  );
}

/** Figures count by their order of magnitude, so that healthy rows keep their places. */
function worstFirst(alarms) {
  const magnitude = (value) => Math.floor(Math.log10(Math.max(1, value ?? 0)));
  const rank = ({ alarm }) => (alarm ? alarms.indexOf(alarm) : alarms.length);
  const waits = ({ pool }) => magnitude(pool.queueWait.p95Millis / 10);
  const work = ({ pool }) => magnitude(pool.tasks.submitted);
  return (a, b) => rank(a) - rank(b) || waits(b) - waits(a) || work(b) - work(a) || byName(a, b);
}

const NAME_ORDER = new Intl.Collator("en", { numeric: true });

function byName(a, b) {
  return NAME_ORDER.compare(a.pool.name, b.pool.name);
}

function byColumn({ column, descending }) {
  const known = ({ pool }) => column.value(pool) ?? -1;
  const ascending = column === COLUMNS[0] ? byName : (a, b) => known(a) - known(b);
  return (a, b) => (descending ? -1 : 1) * ascending(a, b) || byName(a, b);
}

/** A click sorts by the column, a second one reverses that, and a third puts the worst first. */
function cycleSort(column) {
  const descending = column !== COLUMNS[0];
  if (state.sort?.column !== column) {
    update({ sort: { column, descending } });
  } else {
    update({
      sort: state.sort.descending === descending ? { column, descending: !descending } : null,
    });
  }
}

function searchBox() {
  return h("input.search", {
    id: "search",
    type: "search",
    placeholder: "Search pools (press /)",
    "aria-label": "Search pools",
    value: state.search,
    oninput: (event) => update({ search: event.target.value }),
  });
}

function poolRows(label, rows) {
  const [shown, more] = firstFew(label, rows, FIRST_POOLS);
  const row = ({ pool, alarm }) =>
    h(
      "tr",
      { key: pool.name },
      COLUMNS.map((column) => h("td", { class: column.class }, column.cell(pool, alarm))),
    );
  return [table(label, COLUMNS.map(columnHeading), shown.map(row)), more];
}

function columnHeading(column) {
  const direction = state.sort?.descending ? "descending" : "ascending";
  return h(
    "th",
    { scope: "col", class: column.class, "aria-sort": state.sort?.column === column && direction },
    column.value
      ? h("button", { type: "button", onclick: () => cycleSort(column) }, column.title)
      : column.title,
  );
}

function nameCell(pool, alarm) {
  return h(
    "div.pool-name",
    alarm ? icon(alarm.severity) : h("span.icon"),
    h("a", { href: poolLink(pool.name), title: pool.name }, pool.name),
    poolTags(pool),
  );
}

export function poolTags(pool) {
  return [
    pool.kind !== "thread-pool" && tag(pool.kind),
    pool.state !== "RUNNING" && tag(words(pool.state.toLowerCase())),
    pool.instances > 1 && tag(counted(pool.instances, "instance")),
  ];
}

/** The active workers without the loops that wait for work. */
export function atWork({ threads }) {
  return threads.active && Math.max(0, threads.active - (threads.awaitingWork ?? 0));
}

function busyShare(pool) {
  return pool.threads.activity && (pool.threads.activity * atWork(pool)) / pool.threads.active;
}

function busyCell(pool, alarm) {
  const { ceiling, awaitingWork, blocked } = pool.threads;
  return [
    h(
      "div.busy",
      meter(busyShare(pool), busyShare(pool) >= 0.9 && alarm?.severity),
      h("span", count(atWork(pool)), h("span.faint", outOf(ceiling))),
    ),
    awaitingWork > 0 && h("div.faint.optional", `${count(awaitingWork)} waiting for work`),
    blocked > 0 &&
      h("div.faint", `${count(blocked)} ${pool.kind === "carriers" ? "pinned" : "blocked"}`),
  ];
}

function queueCell({ queue, settings }) {
  return [count(queue.size), h("span.faint.optional", outOf(settings.queueCapacity))];
}
