// A pool's exceptions, dropped futures and ThreadLocal leaks.

import { h } from "./dom.js";
import { clock, count, counted } from "./format.js";
import { card, code, facts, firstFew, fold, nothing, stackTrace, tag } from "./parts.js";
import { unlock } from "./polling.js";
import { state } from "./state.js";
import { storedToken } from "./token.js";

const LEAK_KINDS = { left: "Left behind", inherited: "Inherited", growing: "Growing" };

export function failuresCard(name) {
  const ofPool = ({ pool }) => pool === name;
  const groups = state.data.failures
    .filter(ofPool)
    .sort((a, b) => b.swallowed - a.swallowed || b.count - a.count);
  const entries = [
    ...groups.map(failureEntry),
    ...state.data.droppedFutures.filter(ofPool).map(droppedEntry),
  ];
  const [shown, more] = firstFew(`failures ${name}`, entries, 5);
  const reveal = () => unlock("Exception messages can hold the application's data.");
  return card(
    "Failures",
    groups.length > 0 &&
      !state.saved &&
      !storedToken() &&
      h("button.link", { type: "button", onclick: reveal }, "Show messages"),
    shown.length > 0 ? h("ul.entries", shown) : nothing("No task has failed."),
    more,
  );
}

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

function occurrence({ task, submittedAt, first, last }) {
  return [
    ["Task", task],
    ["Submitted at", code(submittedAt)],
    ["When", first === last ? clock(first) : `${clock(first)} to ${clock(last)}`],
  ];
}

export function leaksCard(name) {
  const ofPool = ({ pool }) => pool === name;
  const [shown, more] = firstFew(`leaks ${name}`, state.data.leaks.filter(ofPool), 5);
  const caches = state.data.caches.filter(ofPool);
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
