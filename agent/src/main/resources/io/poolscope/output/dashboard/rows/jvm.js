// The JVM's own figures.

import { h } from "../ui/dom.js";
import { cores, count, counted, percent } from "../ui/format.js";
import { tile } from "../ui/parts.js";

/**
 * Nothing in an older report.
 * @param {Overview} overview
 */
export function jvmTiles({ jvm, stacksSeen }) {
  return (
    jvm?.threads != null &&
    h(
      "section",
      { key: "jvm", "aria-label": "The JVM" },
      h(
        "dl.tiles",
        tile("JVM threads", count(jvm.threads), null, `${counted(stacksSeen, "stack")} read`),
        tile("CPU", cores(jvm.cpuCores), jvm.cpuCores != null && " cores", "in the last 5 s"),
        tile("Garbage collection", percent(jvm.gcShare), null, "of the time"),
        tile("Stalled", percent(jvm.stallShare), null, "the whole JVM stood still"),
        tile("Throttled", percent(jvm.throttledShare), null, "by a CPU limit"),
      ),
    )
  );
}
