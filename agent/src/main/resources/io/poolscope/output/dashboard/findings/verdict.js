// The one line that says whether anything is wrong, and what could not be seen.

import { isStale } from "../frame/freshness.js";
import { incidentLink } from "../links.js";
import { fold } from "../ui/controls.js";
import { h } from "../ui/dom.js";
import { counted, elapsed } from "../ui/format.js";
import { headline, icon, prose } from "../ui/parts.js";
import { findingTitle } from "./names.js";
import { concerns, isAlarm, leads } from "./select.js";

/** @type {Record<string, string[]>} */
const WITHOUT_ALARM = {
  healthy: ["healthy", "Nothing is wrong"],
  "too-early": ["unknown", "Too early to tell"],
  unclear: ["unknown", "Unclear"],
};
const FIRST_DOUBTS = 3;

/**
 * The level and the headline. The agent's verdict decides whether there is an all-clear.
 * @param {Overview} overview
 */
export function judge({ findings, verdict = "" }) {
  const [worst, ...others] = leads(findings.filter(isAlarm));
  if (!worst) {
    return WITHOUT_ALARM[verdict] ?? ["unknown", "No finding, but only pools were looked at"];
  }
  const more = others.length > 0 ? `, and ${counted(others.length, "other problem")}` : "";
  return [
    WITHOUT_ALARM[verdict] || !verdict ? worst.severity : verdict,
    findingTitle(worst) + more,
  ];
}

/** @type {(overview: Overview, totals: Content) => Described} */
export function verdict(overview, totals) {
  const [level, heading] = judge(overview);
  const { tooEarly = [], unclear = [] } = overview;
  return headline(
    isStale() ? "unknown" : level,
    [isStale() && "Last known: ", heading],
    null,
    totals,
    level === "unknown" && [
      tooEarly.slice(0, FIRST_DOUBTS).map((sentence) => h("p.faint", prose(sentence))),
      unclear.map((sentence) => h("p", prose(sentence))),
    ],
    lastIncident(overview),
  );
}

/**
 * The heading of a pool's or a group's page.
 * @type {(name: string, overview: Overview, tags: Content, about?: Content) => Described}
 */
export function rowVerdict(name, { findings, tooEarly = [], unclear = [] }, tags, about) {
  const alarm = findings.filter(ofRowOrJvm(name)).find(isAlarm);
  const doubts = [...tooEarly, ...unclear].filter((sentence) => sentence.includes(name));
  const isUndecided = isStale() || doubts.length > 0;
  return headline(
    alarm?.severity ?? (isUndecided ? "unknown" : "healthy"),
    name,
    tags,
    h("p.faint", !alarm && "No alarm. ", about),
    !alarm && doubts.map((sentence) => h("p", prose(sentence))),
  );
}

/**
 * What holds the JVM up holds each of its rows up.
 * @param {string} name
 * @returns {(finding: Finding) => boolean}
 */
export function ofRowOrJvm(name) {
  return (finding) => concerns(name)(finding) || finding.pool === "~jvm";
}

/** @param {Overview} overview */
function lastIncident({ findings, resolvedFindings, time }) {
  const over = leads(resolvedFindings.filter(isAlarm));
  const [last] = over;
  return (
    last?.resolved &&
    time &&
    !findings.some(isAlarm) &&
    h(
      "p.earlier",
      `${over.length === 1 ? "An incident" : `The last of ${over.length} incidents`} ended `,
      `${elapsed(Date.parse(time) - Date.parse(last.resolved))} ago: `,
      h("a", { href: incidentLink(last) }, findingTitle(last)),
      `, ${last.severity} at its worst.`,
    )
  );
}

/** @param {Overview} overview */
export function limitations(overview) {
  const { agent, dumps, blindSpots = [], unclear = [] } = overview;
  const hookErrors = `${counted(agent.hookErrors, "error")} in the agent's hooks, so counts may be off.`;
  const degraded = [...agent.degraded, ...(agent.hookErrors ? [hookErrors] : [])];
  const remedy = "Charts, timings and changes need the agent: attach it to the JVM.";
  return [
    degraded.length > 0 && notice("The agent is degraded", degraded),
    judge(overview)[0] !== "unknown" && folded("What cannot be judged", unclear),
    dumps
      ? notice("What thread dumps cannot show", [...blindSpots, remedy])
      : folded("What the agent cannot see", blindSpots),
  ];
}

/** @type {(title: string, sentences: string[]) => Described} */
function notice(title, sentences) {
  return h(
    "div.notice",
    { key: title },
    icon("info"),
    h("div", h("strong", title), list(sentences)),
  );
}

/** @type {(title: string, sentences: string[]) => Content} */
function folded(title, sentences) {
  return sentences.length > 0 && fold(title, title, () => list(sentences));
}

/** @param {string[]} sentences */
function list(sentences) {
  return h(
    "ul.sentences",
    sentences.map((sentence) => h("li", prose(sentence))),
  );
}
