// The places at which a group's threads are.

import { causeName } from "../findings/names.js";
import { fold } from "../ui/controls.js";
import { h } from "../ui/dom.js";
import { counted, duration } from "../ui/format.js";
import { card, frameName, frames, nothing } from "../ui/parts.js";

/** @param {GroupDetail} group */
export function placesCard({ name, places }) {
  return card(
    "Where its threads are",
    null,
    places.length > 0
      ? h(
          "ul.entries",
          places.map((place) => placeEntry(name, place)),
        )
      : nothing("No stack of a thread at work has been read."),
  );
}

/** @type {(group: string, place: Place) => Described} */
function placeEntry(
  group,
  { threads, working, cause, library, frame, thread, stillMillis, stack },
) {
  const key = `place ${group} ${working} ${cause} ${library} ${frame}`;
  return h(
    "li",
    { key },
    h(
      "div.entry-head",
      h("strong", counted(threads, "thread")),
      h("span", working ? causeName(cause) : "Idle", library && h("span.faint", ` · ${library}`)),
      frameName(frame),
    ),
    h(
      "p.faint",
      thread,
      stillMillis > 0 && ` has stood here for at least ${duration(stillMillis)}`,
    ),
    stack.length > 0 && fold(key, "Stack", () => frames(stack, frame)),
  );
}
