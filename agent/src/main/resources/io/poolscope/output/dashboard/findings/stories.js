// Findings, each with those that follow from it.

import { incidentLink } from "../links.js";
import { firstFew, fold } from "../ui/controls.js";
import { h } from "../ui/dom.js";
import { counted, elapsed, when, words } from "../ui/format.js";
import { icon, prose, tag } from "../ui/parts.js";
import { chainPicture } from "./chain.js";
import { evidenceOf } from "./evidence.js";
import { findingTitle, linkedRow, ruleTitle } from "./names.js";
import { isAlarm, leads } from "./select.js";

const FIRST_STORIES = 4;

/**
 * Alarms in full; notes and resolved findings folded.
 * @type {(overview: Overview, wanted?: (finding: Finding) => boolean) => Content}
 */
export function findingList(overview, wanted = () => true) {
  const findings = overview.findings.filter(wanted);
  const resolved = overview.resolvedFindings.filter(wanted);
  const alarms = findings.filter(isAlarm);
  const [shown, more] = firstFew("findings", leads(alarms), FIRST_STORIES);
  const stories = shown.map((lead) =>
    story(
      lead,
      alarms.filter(({ evidence }) => evidence.partOf === lead.id),
      overview,
    ),
  );
  /** @type {(list: Finding[], noun: string) => Content} */
  const folded = (list, noun) =>
    list.length > 0 &&
    fold(noun, counted(list.length, noun), () =>
      h(
        "div.stories",
        list.map((each) => story(each, [], overview)),
      ),
    );
  return (
    findings.length + resolved.length > 0 &&
    h(
      "section.findings",
      { "aria-label": "Findings" },
      stories.length > 0 && h("div.stories", stories, more),
      folded(
        findings.filter((finding) => !isAlarm(finding)),
        "note",
      ),
      folded(resolved, "resolved finding"),
    )
  );
}

/** @type {(finding: Finding, sequels: Finding[], overview: Overview) => Described} */
export function story(finding, sequels, overview) {
  const { since, resolved, severity } = finding;
  const key = `${finding.id} ${since}`;
  const chain = [finding, ...sequels].find((each) => each.chain?.length)?.chain ?? [];
  const time = period(finding, overview.time);
  return h(
    "article.finding",
    { key, class: severity },
    h(
      "div.finding-head",
      icon(resolved ? "healthy" : severity),
      h("h2", ruleTitle(finding), " in ", linkedRow(finding.pool, overview)),
      resolved
        ? tag(finding.peak ? `Resolved, ${severity} at its worst` : "Resolved", "info")
        : tag(words(severity)),
      since &&
        h("span.aside", isAlarm(finding) ? h("a", { href: incidentLink(finding) }, time) : time),
    ),
    chainPicture(chain),
    h(
      "div.finding-body",
      h("p.advice", h("strong", "What to do"), " ", prose(finding.advice)),
      h("div.summary", h("p", prose(finding.summary)), sequels.map(sequel)),
    ),
    fold(`evidence ${key}`, "Evidence", () => evidenceOf(finding, overview)),
  );
}

/** @param {Finding} finding */
function sequel(finding) {
  return h(
    "div.sequel",
    { key: finding.id },
    fold(`sequel ${finding.id}`, `With it: ${findingTitle(finding)}`, () => [
      h("p", prose(finding.summary)),
      h("p.faint", prose(finding.advice)),
    ]),
  );
}

/** @type {(finding: Finding, now: string | null) => string | null} */
export function period({ since, resolved }, now) {
  if (!since || !now) {
    return null;
  }
  const length = elapsed(Date.parse(resolved ?? now) - Date.parse(since));
  return resolved
    ? `${when(since, now)} to ${when(resolved, since)}, ${length}`
    : `since ${when(since, now)}, for ${length}`;
}
