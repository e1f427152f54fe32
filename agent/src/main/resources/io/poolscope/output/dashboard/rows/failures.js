// A row's exceptions, dropped futures and ThreadLocal leaks.

import { unlock } from "../data/unlock.js";
import { button, firstFew, fold } from "../ui/controls.js";
import { h } from "../ui/dom.js";
import { clock, count, counted } from "../ui/format.js";
import { card, code, facts, nothing, stackTrace, tag } from "../ui/parts.js";

const FIRST_ENTRIES = 5;
/** @type {Record<string, string>} */
const LEAK_KINDS = { left: "Left behind", inherited: "Inherited", growing: "Growing" };

/** @type {(name: string, all: Silent) => Silent} */
export function silentOf(name, { failures, droppedFutures, leaks, caches, hidesMessages }) {
  /** @param {{pool: string}} entry */
  const isOwn = ({ pool }) => pool === name;
  return {
    failures: failures.filter(isOwn),
    droppedFutures: droppedFutures.filter(isOwn),
    leaks: leaks.filter(isOwn),
    caches: caches.filter(isOwn),
    hidesMessages,
  };
}

/** @type {(name: string, silent: Silent) => Described} */
export function failuresCard(name, { failures, droppedFutures, hidesMessages }) {
  const entries = [...failures.map(failureEntry), ...droppedFutures.map(droppedEntry)];
  const [shown, more] = firstFew(`failures ${name}`, entries, FIRST_ENTRIES);
  const reveal = () => unlock("Exception messages can hold the application's data.");
  return card(
    "Failures",
    failures.length > 0 && hidesMessages && button("Show messages", reveal, { class: "link" }),
    shown.length > 0 ? h("ul.entries", shown) : nothing("No task has failed."),
    more,
  );
}

/** @param {Failure} group */
function failureEntry(group) {
  const key = `failure ${group.pool} ${group.task} ${group.exception} ${group.thrownAt}`;
  return h(
    "li",
    { key },
    h(
      "div.entry-head",
      h("strong", group.exception),
      tag(counted(group.count, "time")),
      group.swallowed > 0 && tag(`${count(group.swallowed)} swallowed`, "warning"),
      group.unread > 0 && tag(`${count(group.unread)} not read yet`),
      group.endedSchedules > 0 &&
        tag(`ended ${counted(group.endedSchedules, "schedule")}`, "critical"),
    ),
    facts([["Message", group.message], ["Thrown at", code(group.thrownAt)], ...occurrence(group)]),
    fold(key, "Stack", () => stackTrace(group.stack)),
  );
}

/** @param {DroppedFutures} dropped */
function droppedEntry(dropped) {
  return h(
    "li",
    h(
      "div.entry-head",
      h("strong", `${counted(dropped.count, "future")} will never complete`),
      tag(dropped.policy),
    ),
    facts(occurrence(dropped)),
  );
}

/** @type {(group: Failure | DroppedFutures) => [string, Content][]} */
function occurrence({ task, submittedAt, first, last }) {
  return [
    ["Task", task],
    ["Submitted at", code(submittedAt)],
    ["When", first === last ? clock(first) : `${clock(first)} to ${clock(last)}`],
  ];
}

/** @type {(name: string, silent: Silent) => Described} */
export function leaksCard(name, { leaks, caches }) {
  const [shown, more] = firstFew(`leaks ${name}`, leaks, FIRST_ENTRIES);
  return card(
    "ThreadLocal leaks",
    null,
    shown.length > 0 ? h("ul.entries", shown.map(leakEntry)) : nothing("No leak has been seen."),
    more,
    caches.length > 0 &&
      fold(`caches ${name}`, counted(caches.length, "harmless per-thread cache"), () =>
        h("ul.entries", caches.map(leakEntry)),
      ),
  );
}

/** @param {Leak} leak */
function leakEntry(leak) {
  const kind = LEAK_KINDS[leak.kind];
  return h(
    "li",
    h(
      "div.entry-head",
      h("strong", leak.threadLocal),
      kind && [tag(kind, "warning"), tag(counted(leak.count, "time"))],
    ),
    facts([
      ["Holds a", code(leak.valueType)],
      ["Task", leak.task],
      ["Set at", code(leak.setAt)],
    ]),
  );
}
