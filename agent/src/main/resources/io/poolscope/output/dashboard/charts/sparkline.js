// The last minute in the space of a word.

import { h } from "../ui/dom.js";

export const SPARKLINE_SECONDS = 60;
const HEIGHT = 24;
// One task more or less must not look like an event.
const LOWEST_TOP = 10;

/**
 * On one scale that starts at 0.
 * @type {(history: RowHistory | undefined, ...lines: Line[]) => Described}
 */
export function sparkline(history, ...lines) {
  const columns = lines.map((line) => history?.[line].slice(-SPARKLINE_SECONDS) ?? []);
  const top = Math.max(LOWEST_TOP, ...columns.flat().map(Number));
  // A young agent's few seconds fill the width too.
  const width = Math.max(10, ...columns.map((values) => values.length - 1));
  return h(
    "svg.sparkline",
    { viewBox: `0 -2 ${width} ${HEIGHT + 4}`, preserveAspectRatio: "none", "aria-hidden": "true" },
    columns.map((values, index) =>
      h("path", {
        class: values.some(Boolean) ? lines[index] : `${lines[index]} flat`,
        d: path(values, top, width),
      }),
    ),
  );
}

/** @type {(values: Figure[], top: number, width: number) => string} */
function path(values, top, width) {
  return values
    .map((value, second) => {
      const x = width - (values.length - 1 - second);
      const pen = values[second - 1] == null ? "M" : "L";
      return value == null ? "" : `${pen}${x} ${(HEIGHT * (1 - value / top)).toFixed(1)}`;
    })
    .join("");
}
