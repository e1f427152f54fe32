// The JVM as a whole.

import { isAlarm } from "../findings/select.js";
import { findingList } from "../findings/stories.js";
import { judge } from "../findings/verdict.js";
import { flameCard } from "../flame/graph.js";
import { isStale } from "../frame/freshness.js";
import { jvmTiles } from "../rows/jvm.js";
import { h } from "../ui/dom.js";
import { headline } from "../ui/parts.js";

/** @param {Source} source */
export async function loadJvm(source) {
  const [overview, stacks] = await Promise.all([source.overview(), source.stacks()]);
  return { overview, stacks };
}

/** @param {Awaited<ReturnType<typeof loadJvm>>} loaded */
export function jvmPage({ overview, stacks }) {
  const [level, verdict] = judge(overview);
  return [
    headline(isStale() ? "unknown" : level, "The JVM", null, h("p.faint", `${verdict}.`)),
    findingList(overview, (finding) => finding.pool === "~jvm" && isAlarm(finding)),
    jvmTiles(overview),
    flameCard(null, stacks),
  ];
}
