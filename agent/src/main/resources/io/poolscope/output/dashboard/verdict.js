// The one line that says whether anything is wrong, and what the agent cannot see.

import { isStale } from "./connection.js";
import { h } from "./dom.js";
import { isAlarm, ruleTitle } from "./findings.js";
import { count, counted, rate } from "./format.js";
import { fold, icon } from "./parts.js";
import { state } from "./state.js";

/** The level and the headline. */
export function judge({ findings, pools, tooEarly }) {
  const alarms = findings.filter(isAlarm);
  const troubled = new Set(alarms.map(({ pool }) => pool));
  if (troubled.size > 0) {
    const [worst] = alarms;
    return [
      worst.severity,
      troubled.size === 1
        ? `${ruleTitle(worst.rule)} in ${worst.pool}`
        : `${count(troubled.size)} pools need attention`,
    ];
  }
  if (pools.length === 0) {
    return ["unknown", "No pool has been seen yet"];
  }
  return tooEarly?.length > 0 ? ["unknown", "Too early to tell"] : ["healthy", "Nothing is wrong"];
}

export function verdict(data) {
  const [level, headline] = judge(data);
  const sum = (figure) => data.pools.reduce((total, pool) => total + (figure(pool) ?? 0), 0);
  const totals = [
    counted(data.pools.length, "pool"),
    `${count(sum((pool) => pool.threads.active))} of ${counted(
      sum((pool) => pool.threads.size),
      "thread",
    )} busy`,
    `${count(sum((pool) => pool.queue.due))} waiting`,
    `${rate(sum((pool) => pool.perSecond.completed))} tasks/s`,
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
