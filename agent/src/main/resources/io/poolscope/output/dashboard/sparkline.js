// The last minute in the space of a word.

import { h } from "./dom.js";
import { SPARKLINE_SECONDS } from "./polling.js";

const SPARK_HEIGHT = 24;
// One task more or less must not look like an event.
const LOWEST_TOP = 10;

/** Lines by class name, on one scale that starts at 0. */
export function sparkline(lines) {
  const recent = Object.entries(lines).map(([name, values]) => [
    name,
    (values ?? []).slice(-SPARKLINE_SECONDS),
  ]);
  const top = Math.max(LOWEST_TOP, ...recent.flatMap(([, values]) => values));
  // A young agent's few seconds fill the width too.
  const width = Math.max(10, ...recent.map(([, values]) => values.length - 1));
  return h(
    "svg.sparkline",
    {
      viewBox: `0 -2 ${width} ${SPARK_HEIGHT + 4}`,
      preserveAspectRatio: "none",
      "aria-hidden": "true",
    },
    recent.map(([name, values]) =>
      h("path", {
        class: values.some(Boolean) ? name : `${name} flat`,
        d: sparkPath(values, top, width),
      }),
    ),
  );
}

function sparkPath(values, top, width) {
  const step = (value, second) => {
    const x = width - (values.length - 1 - second);
    const y = (SPARK_HEIGHT * (1 - value / top)).toFixed(1);
    return value == null ? "" : `${values[second - 1] == null ? "M" : "L"}${x} ${y}`;
  };
  return values.map(step).join("");
}
