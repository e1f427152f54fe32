// Stacks in the collapsed format of other flame graph tools.

import { methodOf } from "./tree.js";

// Those tools take whole numbers.
const UNITS_A_THREAD = 1000;

/** @param {Stacks} answer */
function collapsed({ frames, stacks }) {
  /** @type {Map<string, number>} */
  const lines = new Map();
  for (const { pool, whole, frames: indexes, cause, threads } of stacks) {
    const methods = indexes.map((index) => methodOf(frames[index].frame));
    const line = [pool, ...(whole ? [] : ["[stack-not-kept]"]), ...methods, `[${cause}]`]
      .map((name) => name.replace(/[;\s\p{Cc}]/gu, "_"))
      .join(";");
    lines.set(line, (lines.get(line) ?? 0) + threads);
  }
  return [...lines]
    .map(([line, threads]) => `${line} ${Math.ceil(threads * UNITS_A_THREAD)}\n`)
    .join("");
}

/** @type {(name: string, answer: Stacks) => void} */
export function saveCollapsed(name, answer) {
  const link = document.createElement("a");
  link.href = URL.createObjectURL(new Blob([collapsed(answer)], { type: "text/plain" }));
  link.download = `${name}.collapsed`;
  link.click();
  URL.revokeObjectURL(link.href);
}
