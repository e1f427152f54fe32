// The threads that belong to no known pool, by name pattern.

import { h } from "./dom.js";
import { concerns, isAlarm } from "./findings.js";
import { cores, count, counted, duration, outOf } from "./format.js";
import { card, firstFew, fold, icon, meter, nothing, prose, table, tag } from "./parts.js";
import { sparkline } from "./sparkline.js";
import { causeName } from "./time-shares.js";

const FIRST_GROUPS = 20;

/** Nothing in an older report. */
export function groupsCard({ threadGroups = [], findings }) {
  const alarms = findings.filter(isAlarm);
  const rank = ({ alarm }) => (alarm ? alarms.indexOf(alarm) : alarms.length);
  const rows = threadGroups
    .map((group) => ({ group, alarm: alarms.find(concerns(group.name)) }))
    .sort((a, b) => rank(a) - rank(b) || a.group.name.localeCompare(b.group.name));
  const quiet = rows.filter(({ group, alarm }) => group.quiet && !alarm);
  const active = rows.filter((row) => !quiet.includes(row));
  return (
    rows.length > 0 &&
    card(
      "Thread groups",
      "threads in no known pool, from samples",
      active.length > 0 ? groupRows("Thread groups at work", active) : nothing("All are quiet."),
      quiet.length > 0 &&
        fold("quiet", counted(quiet.length, "quiet thread group"), () =>
          groupRows("Quiet thread groups", quiet),
        ),
    )
  );
}

function groupRows(label, rows) {
  const [shown, more] = firstFew(label, rows, FIRST_GROUPS);
  const heading = (className, ...title) => h("th", { scope: "col", class: className }, title);
  const headings = [
    heading("name", "Group"),
    "Working threads",
    heading("trend", h("span.key.threads", "all"), h("span.key.active", "working")),
    heading("number optional", "Cores"),
    ">Still for",
    heading("optional", "Mostly"),
  ];
  return [table(label, headings, shown.map(groupRow)), more];
}

function groupRow({ group, alarm }) {
  const { name, threads, history } = group;
  const [most] = group.time ?? [];
  return h(
    "tr",
    { key: name },
    h(
      "td.name",
      h(
        "div.pool-name",
        alarm ? icon(alarm.severity) : h("span.icon"),
        h("span.group-name", { title: name }, name),
        group.virtual && tag("virtual"),
      ),
    ),
    h(
      "td",
      h(
        "div.busy",
        meter(threads.size && threads.working / threads.size, alarm?.severity),
        h("span", count(threads.working), h("span.faint", outOf(threads.size))),
      ),
    ),
    h("td.trend", sparkline({ threads: history?.threads, active: history?.active })),
    h("td.number.optional", cores(group.cpuCores)),
    h("td.number", duration(group.longestStillMillis)),
    h("td.optional", most && [causeName(most.cause), " ", prose(most.frame)]),
  );
}
