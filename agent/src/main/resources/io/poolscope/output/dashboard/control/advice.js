// The sizing advice.

import { reload, state } from "../state.js";
import { button, choice } from "../ui/controls.js";
import { h } from "../ui/dom.js";
import { duration, isUnbounded, percent } from "../ui/format.js";
import { card, prose } from "../ui/parts.js";
import { propose } from "./draft.js";
import { canChange, differences } from "./settings.js";

const AIMS_MILLIS = [10, 100, 1000, 10_000];

/** For the advice and for a tuning. */
export function aimChoice() {
  return choice(
    AIMS_MILLIS.map((millis) => [String(millis), duration(millis)]),
    {
      value: String(state.aimMillis),
      oninput: (event) => reload({ aimMillis: Number(event.target.value) }),
    },
  );
}

/** @type {(pool: Pool, advice: Advice | null, overview: Overview) => Content} */
export function adviceCard(pool, advice, overview) {
  if (!advice) {
    return null;
  }
  const { recommended, predicted, reason } = advice;
  const keepsQueue = recommended && cutsBacklog(pool, recommended);
  const sizes = keepsQueue ? { ...recommended, queueCapacity: null } : recommended;
  const changes = sizes && differences(pool.settings, sizes);
  return card(
    "Sizing advice",
    !overview.saved && h("label.aim", "Wait p95 under ", aimChoice()),
    h(
      "div.stack.padded",
      h("p", prose(reason)),
      sizes &&
        h(
          "div.outcome",
          changes || h("strong", "The pool has these sizes now."),
          h(
            "p.faint",
            `Predicted: a p95 wait of ${duration(predicted?.waitP95Millis)}, threads ${percent(predicted?.utilization)} busy, ${percent(predicted?.rejectedShare)} rejected.`,
            keepsQueue && " The queue keeps its size while tasks wait in it.",
          ),
        ),
      changes &&
        canChange(overview) &&
        h(
          "div.actions",
          button("Try these sizes", () => propose(pool, overview, sizes)),
        ),
    ),
  );
}

/**
 * A bound that fits the backlog now is too small by the time that someone has read the preview.
 * @type {(pool: Pool, recommended: Settings) => boolean}
 */
function cutsBacklog({ queue, settings }, { queueCapacity }) {
  const bound = settings.queueCapacity;
  return (
    Boolean(queue.due) &&
    queueCapacity != null &&
    (isUnbounded(bound) || queueCapacity < (bound ?? 0))
  );
}
