// The change log, newest first. A change can be undone, and a temporary one kept.

import { explain, poolPath, withToken } from "../data/api.js";
import { linkedRow } from "../findings/names.js";
import { reload, state } from "../state.js";
import { button, firstFew } from "../ui/controls.js";
import { h } from "../ui/dom.js";
import { elapsed, when } from "../ui/format.js";
import { card, remark, tag } from "../ui/parts.js";
import { canChange, changeSummary, differences, differing, only } from "./settings.js";

const FIRST_CHANGES = 4;

/**
 * Nothing if there is no change.
 * @type {(overview: Overview, wanted?: (change: Change) => boolean) => Content}
 */
export function changesCard(overview, wanted = () => true) {
  const [shown, more] = firstFew(
    "changes",
    overview.changes.filter(wanted).reverse(),
    FIRST_CHANGES,
  );
  const entries = shown.map((change) =>
    h("li", { key: change.id, lazy: () => changeEntry(change, overview) }),
  );
  return entries.length > 0 && card("Changes", null, h("ul.entries", entries), more);
}

/** @type {(id: number, attempt: Promise<unknown>) => Promise<void>} */
async function report(id, attempt) {
  const refusedChange = await attempt.then(
    () => null,
    (failure) => ({ id, reason: explain(failure).reason }),
  );
  reload({ refusedChange });
}

/** @param {Change} change */
function undo({ id }) {
  return report(id, withToken("Undoing a change needs a token.", "POST", `changes/${id}/revert`));
}

/**
 * The same settings with no time limit take its place. They are in force, so nothing is risked.
 * @param {Change} change
 */
function keep({ id, pool, before, after }) {
  const settings = only(after, differing(before, after));
  const body = { settings, expect: settings, force: true, reason: `Keeps change ${id}` };
  return report(id, withToken("Keeping a change needs a token.", "PATCH", poolPath(pool), body));
}

/** @type {(change: Change, overview: Overview) => Content} */
function changeEntry(change, overview) {
  const { id, time, pool, operator, source, before, after, reason, expires, undoes, undoneBy } =
    change;
  const stands = undoneBy == null;
  const isUndone = overview.changes.some((other) => other.undoes === id);
  const left = expires && overview.time ? Date.parse(expires) - Date.parse(overview.time) : 0;
  const changed = differences(before, after);
  return [
    h(
      "div.entry-head",
      h("strong", `Change ${id} of `, linkedRow(pool, overview)),
      undoes != null && tag(`undoes ${undoes}`),
      !stands && tag(isUndone ? "undone" : `replaced by ${undoneBy}`),
      stands && left > 0 && tag(`ends in ${elapsed(left)}`, "warning"),
      stands &&
        undoes == null &&
        canChange(overview) &&
        h(
          "span.actions.aside",
          expires &&
            changed &&
            source !== "tune" &&
            button("Keep", () => keep(change), { key: "keep", "aria-label": `Keep change ${id}` }),
          button("Undo", () => undo(change), { key: "undo", "aria-label": `Undo change ${id}` }),
        ),
    ),
    changed || h("p", `With it ${changeSummary(change)}.`),
    h(
      "p.faint",
      [...new Set([when(time, overview.time), operator, source, reason])]
        .filter(Boolean)
        .join(" · "),
    ),
    state.refusedChange?.id === id &&
      h("div", { role: "alert" }, remark("critical", state.refusedChange.reason)),
  ];
}
