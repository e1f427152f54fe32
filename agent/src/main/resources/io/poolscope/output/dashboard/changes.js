// The change log, newest first, with undo.

import { explain, withToken } from "./api.js";
import { h } from "./dom.js";
import { clock, elapsed } from "./format.js";
import { card, firstFew, tag } from "./parts.js";
import { refresh } from "./polling.js";
import { canChange, remark } from "./resize.js";
import { differences } from "./settings.js";
import { poolLink, state } from "./state.js";

let failedUndo = null;

/** Of one pool, or of all if the name is null. Nothing if there is no change. */
export function changesCard(name) {
  const changes = (state.data.changes ?? [])
    .filter(({ pool }) => name === null || pool === name)
    .reverse();
  const [shown, more] = firstFew(`changes ${name}`, changes, 4);
  return shown.length > 0 && card("Changes", null, h("ul.entries", shown.map(changeEntry)), more);
}

async function undo(id) {
  failedUndo = await withToken(
    "Undoing a change needs a token.",
    "POST",
    `changes/${id}/revert`,
  ).then(
    () => null,
    (failure) => ({ id, reason: explain(failure) }),
  );
  await refresh();
}

function changeEntry({
  id,
  time,
  pool,
  operator,
  source,
  before,
  after,
  reason,
  expires,
  undoes,
  undoneBy,
}) {
  const stands = undoneBy == null;
  const left = Date.parse(expires) - Date.parse(state.data.time);
  return h(
    "li",
    { key: id },
    h(
      "div.entry-head",
      h(
        "strong",
        `Change ${id}`,
        state.pool === null && [" of ", h("a", { href: poolLink(pool) }, pool)],
      ),
      undoes != null && tag(`undoes ${undoes}`),
      !stands && tag("undone"),
      stands && left > 0 && tag(`ends in ${elapsed(left)}`, "warning"),
      stands &&
        undoes == null &&
        canChange() &&
        h(
          "button.undo",
          { type: "button", "aria-label": `Undo change ${id}`, onclick: () => undo(id) },
          "Undo",
        ),
    ),
    differences(before, after),
    h(
      "p.faint",
      [clock(time), operator, source !== operator && source, reason].filter(Boolean).join(" · "),
    ),
    failedUndo?.id === id && h("div", { role: "alert" }, remark("critical", failedUndo.reason)),
  );
}
