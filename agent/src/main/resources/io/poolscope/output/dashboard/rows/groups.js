// The rows that are known from samples alone: event loops, carriers and thread groups.

import { sparkline } from "../charts/sparkline.js";
import { causeName } from "../findings/names.js";
import { groupLink, poolLink } from "../links.js";
import { firstFew, fold } from "../ui/controls.js";
import { h } from "../ui/dom.js";
import { cores, count, counted, duration } from "../ui/format.js";
import { card, frameName, table, tag } from "../ui/parts.js";
import { busyCell, byRank, heldThreads, nameCell, poolTags, working } from "./cells.js";

const FIRST_ROWS = 20;

/** @type {(className: string, ...title: Content[]) => Described} */
function heading(className, ...title) {
  return h("th", { scope: "col", class: className }, title);
}

const TREND = heading("trend", h("span.key.threads", "all"), h("span.key.active", "working"));

/**
 * @template {Pool | Group} Row
 * @param {object} sort
 * @param {string} sort.title
 * @param {string} sort.about
 * @param {string} sort.noun
 * @param {(string | Described)[]} sort.headings
 * @param {(row: Row, alarm?: Finding) => Content} sort.cells
 * @param {(row: Row) => boolean} sort.isQuiet
 * @param {Row[]} rows
 * @param {Map<string, Finding>} alarms
 */
function rowsCard({ title, about, noun, headings, cells, isQuiet }, rows, alarms) {
  /** @type {(label: string, some: Row[]) => Content} */
  const list = (label, some) => {
    const [shown, more] = firstFew(label, some.toSorted(byRank), FIRST_ROWS);
    const lines = shown.map((row) => h("tr", { key: row.name }, cells(row, alarms.get(row.name))));
    return [table(label, headings, lines), more];
  };
  const quiet = new Set(rows.filter((row) => isQuiet(row) && !alarms.has(row.name)));
  const active = rows.filter((row) => !quiet.has(row));
  return (
    rows.length > 0 &&
    card(
      title,
      about,
      active.length > 0 && list(`${title} at work`, active),
      quiet.size > 0 &&
        fold(`quiet ${title}`, counted(quiet.size, `quiet ${noun}`), () =>
          list(`${title}, quiet`, [...quiet]),
        ),
    )
  );
}

/** @type {(title: string, about: string, groups: Group[], alarms: Map<string, Finding>) => Content} */
export function groupsCard(title, about, groups, alarms) {
  const headings = [
    heading("name", "Group"),
    "Working threads",
    groups.some(({ history }) => history?.threads.length) ? TREND : h("td.trend"),
    heading("number optional", "Cores"),
    ">Still for",
    heading("optional", "Mostly"),
  ];
  return rowsCard(
    {
      title,
      about,
      noun: "thread group",
      headings,
      cells: groupCells,
      isQuiet: (row) => row.quiet,
    },
    groups,
    alarms,
  );
}

/** @type {(group: Group, alarm?: Finding) => Content} */
function groupCells(
  { name, virtual, threads, history, cpuCores, longestStillMillis, time },
  alarm,
) {
  const most = time?.[0];
  const link = h("a", { href: groupLink(name) }, name);
  return [
    h("td.name", nameCell("group-name", link, alarm, virtual && tag("virtual"))),
    h("td", busyCell(threads.working, threads.size, alarm)),
    h("td.trend", sparkline(history, "threads", "active")),
    h("td.number.optional", cores(cpuCores)),
    h("td.number", duration(longestStillMillis)),
    h("td.text.optional", most && [causeName(most.cause), " ", frameName(most.frame)]),
  ];
}

/** @type {(pools: Pool[], alarms: Map<string, Finding>) => Content} */
export function loopsCard(pools, alarms) {
  return rowsCard(
    {
      title: "Event loops and carriers",
      about: "threads that must never wait, from samples",
      noun: "row",
      headings: [heading("name", "Name"), "Working threads", TREND, ">Held", ">Queue"],
      cells: loopCells,
      isQuiet: ({ threads, queue, history }) =>
        !threads.blocked && !queue.size && !history?.active.slice(-10).some(Boolean),
    },
    pools,
    alarms,
  );
}

/** @type {(pool: Pool, alarm?: Finding) => Content} */
function loopCells(pool, alarm) {
  const { name, threads, history, queue } = pool;
  return [
    h(
      "td.name",
      nameCell("pool-name", h("a", { href: poolLink(name) }, name), alarm, poolTags(pool)),
    ),
    h("td", busyCell(working(pool), threads.ceiling, alarm)),
    h("td.trend", sparkline(history, "threads", "active")),
    h("td.number", { class: threads.blocked ? "strong" : "faint" }, heldThreads(pool)),
    h("td.number", count(queue.size)),
  ];
}
