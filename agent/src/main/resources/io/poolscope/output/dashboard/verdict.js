// The one line that says whether anything is wrong, and what the agent cannot see.

import { isStale } from "./connection.js";
import { h } from "./dom.js";
import { isAlarm, rowName, ruleTitle } from "./findings.js";
import { cores, count, counted, elapsed, percent, rate } from "./format.js";
import { fold, icon, prose } from "./parts.js";
import { atWork } from "./pool-table.js";
import { state } from "./state.js";

const WITHOUT_ALARM = {
  healthy: ["healthy", "Nothing is wrong"],
  "too-early": ["unknown", "Too early to tell"],
  unclear: ["unknown", "Unclear"],
};
const NOTABLE_SHARE = 0.01;
const RECENT_MILLIS = 24 * 3_600_000;

/** The level and the headline. The agent's verdict decides whether there is an all-clear. */
export function judge({ findings, pools, verdict: level }) {
  const alarms = findings.filter(isAlarm);
  const troubled = new Set(alarms.map(({ pool }) => pool));
  if (troubled.size === 0) {
    return WITHOUT_ALARM[level] ?? ["unknown", "No finding, but only pools were looked at"];
  }
  const [worst] = alarms;
  const inPools = pools.filter(({ name }) => troubled.has(name)).length;
  const rows = [
    [inPools, "pool"],
    [troubled.size - inPools, "thread group"],
  ]
    .filter(([number]) => number > 0)
    .map((part) => counted(...part));
  return [
    worst.severity,
    troubled.size === 1 || worst.pool === "~jvm"
      ? `${ruleTitle(worst.rule)} in ${rowName(worst.pool)}`
      : `${rows.join(" and ")} need attention`,
  ];
}

function jvmFigures({ jvm, stacksSeen }) {
  const share = (label, value) => value >= NOTABLE_SHARE && `${label} ${percent(value)}`;
  return jvm?.threads == null
    ? []
    : [
        counted(jvm.threads, "thread"),
        `${counted(stacksSeen, "stack")} read`,
        jvm.cpuCores != null && `${cores(jvm.cpuCores)} cores`,
        share("GC", jvm.gcShare),
        share("stalled", jvm.stallShare),
        share("throttled", jvm.throttledShare),
      ].filter(Boolean);
}

/** The incidents that ended in the last day, unless there is an alarm to look at first. */
function earlier({ findings, resolvedFindings, time }) {
  const age = ({ resolved }) => Date.parse(time) - Date.parse(resolved);
  const over = resolvedFindings.filter((each) => isAlarm(each) && age(each) <= RECENT_MILLIS);
  const causes = over.filter(({ evidence }) => !over.some(({ id }) => id === evidence.partOf));
  const [last] = causes;
  return (
    last &&
    !findings.some(isAlarm) &&
    h(
      "p.earlier",
      `${causes.length === 1 ? "An incident" : `The last of ${causes.length} incidents`} ended `,
      `${elapsed(age(last))} ago: ${ruleTitle(last.rule)} in ${rowName(last.pool)}, `,
      `${last.severity} at its worst.`,
    )
  );
}

export function verdict(data) {
  const [level, headline] = judge(data);
  const sum = (figure) => data.pools.reduce((total, pool) => total + (figure(pool) ?? 0), 0);
  const totals = [
    counted(data.pools.length, "pool"),
    `${count(sum(atWork))} of ${counted(
      sum((pool) => pool.threads.size),
      "worker",
    )} busy`,
    `${count(sum((pool) => pool.queue.due))} waiting`,
    `${rate(sum((pool) => pool.perSecond.completed))} tasks/s`,
    ...jvmFigures(data),
  ];
  return h(
    "div.verdict",
    { key: "verdict" },
    icon(isStale() ? "unknown" : level),
    h(
      "div",
      h("h1", { tabindex: -1, "aria-live": "polite" }, isStale() && "Last known: ", headline),
      h("p.faint", totals.map((total) => total.replaceAll(" ", "\u00a0")).join(" · ")),
      level === "unknown" && data.tooEarly?.slice(0, 3).map((sentence) => h("p.faint", sentence)),
      data.unclear?.map((sentence) => h("p", prose(sentence))),
      earlier(data),
    ),
  );
}

export function limitations() {
  const { agent, blindSpots = [] } = state.data;
  const hookErrors = `${counted(agent.hookErrors, "error")} in the agent's hooks, so counts may be off.`;
  const degraded = [...agent.degraded, ...(agent.hookErrors > 0 ? [hookErrors] : [])];
  const list = (sentences) =>
    h(
      "ul.sentences",
      sentences.map((sentence) => h("li", sentence)),
    );
  return [
    degraded.length > 0 &&
      h(
        "div.notice",
        { key: "degraded" },
        icon("info"),
        h("div", h("strong", "The agent is degraded"), list(degraded)),
      ),
    blindSpots.length > 0 && fold("blind", "What the agent cannot see", () => list(blindSpots)),
  ];
}
