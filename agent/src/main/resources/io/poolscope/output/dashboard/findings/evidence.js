// The figures and stacks behind a finding.

import { shareRow } from "../rows/time-shares.js";
import { h } from "../ui/dom.js";
import { counted, duration, percent, rate, words } from "../ui/format.js";
import { facts, frames } from "../ui/parts.js";
import { causeName, linkedRow } from "./names.js";

const SHOWN_APART = ["time", "stack", "waits", "partOf"];

/** @type {(finding: Finding, overview: Overview) => Described} */
export function evidenceOf({ evidence, otherPools, chain = [], tests, peak }, overview) {
  const shares = Object.entries(evidence.time ?? {}).map(([cause, share]) => ({ cause, share }));
  const figures = Object.entries(evidence).filter(([name]) => !SHOWN_APART.includes(name));
  const others = otherPools.map((row) => [linkedRow(row, overview), " "]);
  const withStacks = (peak?.chain ?? chain).filter(({ stack }) => stack);
  return h(
    "div.stack",
    shares.length > 0 && h("ul.shares", shares.map(shareRow)),
    facts([
      ...figures.map(figure),
      ["Also concerns", others.length > 0 && others],
      ["Tests", tests?.join(", ")],
    ]),
    Array.isArray(evidence.waits) && evidence.waits.map((sentence) => h("p", String(sentence))),
    withStacks.length > 0 ? withStacks.map(linkStack) : frames(evidence.stack, evidence.frame),
  );
}

/** @param {Link} link */
function linkStack({ threads, cause, stack, frame }) {
  return h(
    "div.link-stack",
    h("p.faint", `${causeName(cause)}: ${counted(threads, "thread")} at the worst moment`),
    frames(stack, frame),
  );
}

/** @type {(entry: [string, unknown]) => [string, Content]} */
function figure([name, value]) {
  if (typeof value !== "number") {
    return [words(name), value == null ? null : String(value)];
  }
  if (name.endsWith("Millis")) {
    return [words(name.replace(/Millis$/, "")), duration(value)];
  }
  return [words(name), /Share$|^activity$/.test(name) ? percent(value) : rate(value)];
}
