// Findings, each incident as one story.

import { h } from "./dom.js";
import { clock, counted, duration, elapsed, percent, rate, words } from "./format.js";
import { facts, firstFew, fold, frames, icon, prose, tag } from "./parts.js";
import { poolLink, state } from "./state.js";
import { shareRow } from "./time-shares.js";

const RULE_TITLES = { "threadlocal-leak": "ThreadLocal leak", "gc-pressure": "GC pressure" };
const SHOWN_APART = ["time", "stack", "waits", "partOf"];

export function ruleTitle(rule) {
  return RULE_TITLES[rule] ?? words(rule);
}

export function rowName(row) {
  return row === "~jvm" ? "the JVM" : row;
}

export function isAlarm(finding) {
  return finding.severity !== "info";
}

export function concerns(pool) {
  return (finding) => finding.pool === pool || finding.otherPools.includes(pool);
}

/** Alarms in full; notes and resolved findings folded. */
export function findingList(findings, resolved) {
  const alarms = findings.filter(isAlarm);
  const notes = findings.filter((finding) => !isAlarm(finding));
  const leads = alarms.filter(({ evidence }) => !alarms.some(({ id }) => id === evidence.partOf));
  const [shown, more] = firstFew("findings", leads, 4);
  const sequels = (lead) => alarms.filter(({ evidence }) => evidence.partOf === lead.id);
  const folded = (key, list, noun) =>
    list.length > 0 &&
    fold(key, counted(list.length, noun), () =>
      h(
        "div.stories",
        list.map((each) => story(each, [])),
      ),
    );
  return (
    findings.length + resolved.length > 0 &&
    h(
      "section.findings",
      { key: "findings", "aria-label": "Findings" },
      shown.length > 0 &&
        h(
          "div.stories",
          shown.map((lead) => story(lead, sequels(lead))),
          more,
        ),
      folded("notes", notes, "note"),
      folded("resolved", resolved, "resolved finding"),
    )
  );
}

function story(finding, sequels) {
  const key = `${finding.id} ${finding.since}`;
  return h(
    "article.finding",
    { key, class: finding.resolved ? "resolved" : finding.severity },
    h(
      "div.finding-head",
      icon(finding.resolved ? "healthy" : finding.severity),
      h("h2", findingTitle(finding)),
      finding.resolved
        ? tag(finding.peak ? `Resolved, ${finding.severity} at its worst` : "Resolved")
        : tag(words(finding.severity), finding.severity),
      h("span.aside", period(finding)),
    ),
    h(
      "div.finding-body",
      h("div", h("p", prose(finding.summary)), sequels.map(sequel)),
      h("p.advice", h("strong", "What to do"), " ", prose(finding.advice)),
    ),
    fold(`evidence ${key}`, "Evidence", () => evidenceOf(finding)),
  );
}

function findingTitle({ rule, pool }) {
  return [ruleTitle(rule), " in ", rowLink(pool)];
}

/** Only a pool has a page. */
function rowLink(row) {
  const hasPage = row !== state.pool && state.data.pools.some(({ name }) => name === row);
  return hasPage ? h("a", { href: poolLink(row) }, row) : rowName(row);
}

function sequel(finding) {
  return h(
    "div.sequel",
    fold(
      `sequel ${finding.id}`,
      ["With it: ", ruleTitle(finding.rule), " in ", finding.pool],
      () => [h("p", prose(finding.summary)), h("p.faint", prose(finding.advice))],
    ),
  );
}

function period({ since, resolved }) {
  return resolved
    ? `${clock(since)} to ${clock(resolved)}`
    : `since ${clock(since)}, for ${elapsed(Date.parse(state.data.time) - Date.parse(since))}`;
}

function evidenceOf({ evidence, otherPools }) {
  const shares = Object.entries(evidence.time ?? {}).map(([cause, share]) => ({ cause, share }));
  const figures = Object.entries(evidence).filter(([name]) => !SHOWN_APART.includes(name));
  const others = otherPools.map((pool) => [rowLink(pool), " "]);
  return h(
    "div.stack",
    shares.length > 0 && h("ul.shares", shares.map(shareRow)),
    facts([...figures.map(evidenceFigure), ["Other pools", others.length > 0 && others]]),
    evidence.waits?.map((sentence) => h("p", sentence)),
    frames(evidence.stack, evidence.frame),
  );
}

function evidenceFigure([name, value]) {
  if (name.endsWith("Millis")) {
    return [words(name.replace(/Millis$/, "")), duration(value)];
  }
  if (typeof value === "number") {
    return [words(name), /Share$|^activity$/.test(name) ? percent(value) : rate(value)];
  }
  return [words(name), value == null ? null : String(value)];
}
